/** Seeded draws, so that demos, benchmarks and simulations repeat exactly. */
export function seeded(seed) {
  let state = (seed * 2654435761 + 1) % 2147483647 || 1
  const uniform = () => {
    state = (state * 48271) % 2147483647
    return state / 2147483647
  }
  return {
    uniform,
    below: (limit) => Math.floor(uniform() * limit),
    chance: (share) => uniform() < share,
    pick: (items) => items[Math.floor(uniform() * items.length)],
    /** A factor around 1, whose logarithm has this standard deviation. */
    jitter: (spread) => Math.exp(spread * Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform())),
  }
}
