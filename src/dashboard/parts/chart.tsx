import {
  BarController,
  BarElement,
  CategoryScale,
  Chart as ChartJs,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from 'chart.js'
import { useContext, useEffect, useRef } from 'preact/hooks'
import { colourOf, ThemeContext } from '../theme.ts'

ChartJs.register(
  BarController,
  BarElement,
  CategoryScale,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
)

export interface ChartProps {
  type: 'bar' | 'line'
  /** What it shows, for those who cannot see it. */
  description: string
  labels: string[]
  /** `colour` names a variable of the style sheet. Bars are stacked. */
  series: { name: string; colour: string; values: (number | undefined)[] }[]
  show(value: number): string
  linkOf?(index: number): string
}

function draw(canvas: HTMLCanvasElement, { type, labels, series, show, linkOf }: ChartProps) {
  const [stacked, color] = [type === 'bar', colourOf('muted')]
  ChartJs.defaults.font.family = getComputedStyle(canvas).fontFamily
  const datasets = series.map(({ name, colour, values }) => ({
    label: name,
    data: values.map((value) => value ?? null),
    backgroundColor: colourOf(colour),
    borderColor: colourOf(colour),
    ...(stacked
      ? { borderRadius: 2, maxBarThickness: 56, minBarLength: linkOf ? 3 : 0 }
      : { borderWidth: 2, pointRadius: 1.5, spanGaps: true }),
  }))
  return new ChartJs(canvas, {
    type,
    data: { labels, datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: 'index', intersect: false },
      onClick: (_, [element]) => element && linkOf && location.assign(linkOf(element.index)),
      scales: {
        x: {
          stacked,
          grid: { display: false },
          border: { color: colourOf('line') },
          ticks: { color, maxRotation: 0, autoSkip: labels.length > 8, autoSkipPadding: 20 },
        },
        y: {
          stacked,
          beginAtZero: true,
          grid: { color: colourOf('line') },
          border: { display: false },
          ticks: { color, precision: 0, maxTicksLimit: 5, callback: (value) => show(Number(value)) },
        },
      },
      plugins: {
        legend: {
          display: series.length > 1,
          align: 'end',
          labels: { color, boxWidth: 8, boxHeight: 8, usePointStyle: true },
        },
        tooltip: {
          filter: ({ raw }) => raw !== null,
          callbacks: { label: ({ dataset, raw }) => `${dataset.label}: ${show(Number(raw))}` },
        },
      },
    },
  })
}

export function Chart(props: ChartProps) {
  const canvas = useRef<HTMLCanvasElement>(null)
  const content = JSON.stringify([useContext(ThemeContext), props.labels, props.series])
  useEffect(() => {
    const chart = canvas.current && draw(canvas.current, props)
    return () => chart?.destroy()
  }, [content])
  return (
    <div class="chart">
      <canvas ref={canvas} role="img" aria-label={props.description} />
    </div>
  )
}

export const dayLabel = (day: string | number): string =>
  new Date(day).toLocaleDateString('en', { month: 'short', day: 'numeric', timeZone: 'UTC' })
