import { createHash } from 'node:crypto'

/** A history's identity as a folder name or a cache key: a readable start, and a hash that tells identities apart. */
export function keyOf(identity: string): string {
  const slug = identity
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 60)
    .replace(/^-|-$/g, '')
  return `${slug || 'history'}-${createHash('sha256').update(identity).digest('hex').slice(0, 16)}`
}
