import { type FunctionComponent, render } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import { dateAndTime } from '../model/words.ts'
import { data, history } from './data.ts'
import { Empty } from './parts/layout.tsx'
import { linkTo, type Route, useRoute } from './route.ts'
import { systemTheme, ThemeContext } from './theme.ts'
import { Compare } from './views/compare.tsx'
import { Durations } from './views/durations.tsx'
import { Overview } from './views/overview.tsx'
import { Regressions } from './views/regressions.tsx'
import { Run } from './views/run.tsx'
import { Runs } from './views/runs.tsx'
import { Test } from './views/test.tsx'

const VIEWS = new Map<string, FunctionComponent<Route>>([
  ['overview', Overview],
  ['runs', Runs],
  ['run', Run],
  ['test', Test],
  ['durations', Durations],
  ['regressions', Regressions],
  ['compare', Compare],
])
const TABS = {
  overview: 'Overview',
  runs: 'Runs',
  durations: 'Durations',
  regressions: 'Regressions',
  compare: 'Compare',
}

function App() {
  const route = useRoute()
  const [theme, setTheme] = useState(systemTheme)
  const main = useRef<HTMLElement>(null)
  const page = [route.view, route.params.id, route.params.suite, route.params.name].join('\0')
  const firstPage = useRef<string | undefined>(page)
  document.documentElement.dataset.theme = theme

  // A keyboard user lands at the top of each new page, as after a real navigation.
  useEffect(() => {
    if (page === firstPage.current) return
    firstPage.current = undefined
    main.current?.focus({ preventScroll: true })
    scrollTo(0, 0)
  }, [page])

  const View = VIEWS.get(route.view) ?? Overview
  const otherTheme = theme === 'dark' ? 'light' : 'dark'
  return (
    <ThemeContext.Provider value={theme}>
      <header class="top">
        <a class="brand" href={linkTo('overview')}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M4 21V10a8 8 0 0 1 16 0v11M8.5 13.5l2.5 2.5 4.5-5" />
          </svg>
          Gate <span>{data.title}</span>
        </a>
        <nav aria-label="Views">
          {Object.entries(TABS).map(([view, label]) => (
            <a
              key={view}
              href={linkTo(view)}
              aria-current={view === route.view || view === `${route.view}s` ? 'page' : undefined}
            >
              {label}
            </a>
          ))}
        </nav>
        <button
          type="button"
          class="theme"
          onClick={() => setTheme(otherTheme)}
          aria-label={`Switch to the ${otherTheme} theme`}
        >
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16z" />
            <path class="filled" d="M12 4a8 8 0 0 1 0 16z" />
          </svg>
        </button>
      </header>
      <main ref={main} tabIndex={-1}>
        {history.runs.length > 0 ? <View key={page} {...route} /> : <Empty>No runs are recorded yet.</Empty>}
      </main>
      <footer>Written {dateAndTime(data.generatedAt)}. Times are in UTC.</footer>
    </ThemeContext.Provider>
  )
}

render(<App />, document.getElementById('app') ?? document.body)
