import { createContext } from 'preact'

export type Theme = 'light' | 'dark'

export const ThemeContext = createContext<Theme>('light')

export const systemTheme = (): Theme => (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light')

/** A canvas cannot use the style sheet's variables, so charts ask for their values. */
export const colourOf = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`)
