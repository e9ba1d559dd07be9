import type { Past } from '../model/decision.ts'

/**
 * Gate looks after each of up to ten repeats, so each look must be strict. With 100 clean runs behind it, a test that
 * fails three attempts in ten then blocks 87% of the time, and one that fails one in twenty, 14%.
 */
const SIGNIFICANT = 0.004

function choose(n: number, k: number): number {
  let ways = k < 0 || k > n ? 0 : 1
  for (let taken = 0; taken < k && ways > 0; taken++) ways *= (n - taken) / (taken + 1)
  return ways
}

/** Fisher's exact test, one-sided: were the test no worse than before, would so many of all failures be in the repeats? */
export function isWorseThan(past: Past, failures: number, repeats: number): boolean {
  const [all, failed] = [past.runs + repeats, past.failures + failures]
  let ways = 0
  for (let some = failures; some <= repeats; some++) ways += choose(failed, some) * choose(all - failed, repeats - some)
  return ways / choose(all, repeats) < SIGNIFICANT
}
