import { useEffect, useState } from 'preact/hooks'
import { PERIODS } from '../insights/runs.ts'

export type Params = Record<string, string | undefined>

/** All that decides what is shown. It lives in the address, so every view can be linked to. */
export interface Route {
  view: string
  days: number
  params: Params
}

const DEFAULT_DAYS = 30

function currentRoute(): Route {
  const [path = '', query = ''] = location.hash.replace(/^#\/?/, '').split('?')
  const params = Object.fromEntries(new URLSearchParams(query))
  return {
    view: path || 'overview',
    days: PERIODS.find((days) => String(days) === params.days) ?? DEFAULT_DAYS,
    params,
  }
}

/** A link to a view, which keeps the period. */
export function linkTo(view: string, params: Params = {}): string {
  const given = Object.entries({ days: currentRoute().params.days, ...params })
  const query = String(new URLSearchParams(given.filter((entry): entry is [string, string] => entry[1] !== undefined)))
  return `#/${view}${query && `?${query}`}`
}

/** A link to this view with some parameters changed. */
export const linkWith = (params: Params): string => linkTo(currentRoute().view, { ...currentRoute().params, ...params })

/** For typing, which should not fill the browser's history. */
export function replaceParams(params: Params): void {
  window.history.replaceState(null, '', linkWith(params))
  dispatchEvent(new HashChangeEvent('hashchange'))
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute)
  useEffect(() => {
    const update = () => setRoute(currentRoute())
    addEventListener('hashchange', update)
    update()
    return () => removeEventListener('hashchange', update)
  }, [])
  return route
}
