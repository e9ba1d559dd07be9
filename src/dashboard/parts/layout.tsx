import type { ComponentChildren } from 'preact'
import { PERIODS } from '../../insights/runs.ts'
import { linkWith, replaceParams } from '../route.ts'

interface Children {
  children?: ComponentChildren
}

export const PageHead = ({
  title,
  about,
  children,
}: Children & { title: ComponentChildren; about?: ComponentChildren }) => (
  <div class="page-head">
    <div>
      <h1>{title}</h1>
      {about && <p class="muted">{about}</p>}
    </div>
    {children}
  </div>
)

export const Card = ({
  title,
  about,
  tools,
  children,
}: Children & { title: ComponentChildren; about?: ComponentChildren; tools?: ComponentChildren }) => (
  <section class="card">
    <header>
      <div>
        <h2>{title}</h2>
        {about && <p class="muted">{about}</p>}
      </div>
      {tools && <div class="tools">{tools}</div>}
    </header>
    {children}
  </section>
)

export const Empty = ({ children }: Children) => <p class="empty">{children}</p>

/** One parameter of the address, as a row of links. */
export const Choices = (props: {
  label: string
  param: string
  current: string
  choices: [value: string, label: string][]
}) => (
  <nav class="choices" aria-label={props.label}>
    {props.choices.map(([value, label]) => (
      <a
        key={value}
        href={linkWith({ [props.param]: value })}
        aria-current={value === props.current ? 'true' : undefined}
      >
        {label}
      </a>
    ))}
  </nav>
)

export const PeriodChoice = ({ days }: { days: number }) => (
  <Choices
    label="Period"
    param="days"
    current={String(days)}
    choices={PERIODS.map((period) => [String(period), `${period} days`])}
  />
)

export const Search = ({ label, value = '' }: { label: string; value: string | undefined }) => (
  <input
    type="search"
    aria-label={label}
    placeholder={label}
    value={value}
    onInput={(event) => replaceParams({ q: event.currentTarget.value || undefined })}
  />
)

export function matching<T>(items: T[], query: string | undefined, textOf: (item: T) => string): T[] {
  const wanted = query?.trim().toLowerCase()
  return wanted ? items.filter((item) => textOf(item).toLowerCase().includes(wanted)) : items
}
