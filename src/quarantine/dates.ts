import { isoDay } from '../model/time.ts'

const MONTHS = 'january february march april may june july august september october november december'.split(' ')
const YEAR_FIRST = /^(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))(?:[T ]\d\d?:\d\d.*)?$/i
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/
const DAY_THEN_MONTH = /^(\d\d?)(?:st|nd|rd|th)?[ .-]+([a-z]{3,9})[ .,-]+(\d{4})$/i
const MONTH_THEN_DAY = /^([a-z]{3,9})[ .]+(\d\d?)(?:st|nd|rd|th)?[ ,]+(\d{4})$/i

type Spelled = string | number | undefined

function calendarDay(year: Spelled, month: Spelled, day: Spelled): string[] {
  const spelled = `${year}-${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}`
  const time = Date.parse(spelled)
  return !Number.isNaN(time) && isoDay(time) === spelled ? [spelled] : []
}

const monthNumber = (name = ''): number => MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1

/** Every day, as `YYYY-MM-DD`, that a typed date may mean: none if it is no date, two for 01/02/2026. */
export function readingsOfDate(text: string): string[] {
  const first = YEAR_FIRST.exec(text)
  if (first) return calendarDay(first[1], first[2] ?? first[4], first[3] ?? first[5])
  const last = YEAR_LAST.exec(text)
  if (last) return [...new Set([...calendarDay(last[3], last[2], last[1]), ...calendarDay(last[3], last[1], last[2])])]
  const dayFirst = DAY_THEN_MONTH.exec(text)
  if (dayFirst) return calendarDay(dayFirst[3], monthNumber(dayFirst[2]), dayFirst[1])
  const monthFirst = MONTH_THEN_DAY.exec(text)
  return monthFirst ? calendarDay(monthFirst[3], monthNumber(monthFirst[1]), monthFirst[2]) : []
}
