const SECRET_NAME =
  /TOKEN|SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL|(API|ACCESS|PRIVATE|SIGNING)_?KEY|CONNECTION_?STRING|WEBHOOK|(^|_)(KEY|PASS|PAT|AUTH|DSN|COOKIE)$|_PWD$/i
/** Such a variable says where or what kind a secret is. */
const ABOUT_A_SECRET = /^INPUT_|[_-](FILE|PATH|DIR|NAME|TYPE|SOCK|ENABLED|PARALLELISM)$/i
/** Defaults of throwaway CI services. Hiding `postgres` would garble test names and paths and protect nothing. */
const PLACEHOLDER = /^(postgres(ql)?|password|secret|changeme|example|testing|default|mariadb|mongodb|localhost)$/i
const SHORTEST_FROM_ENVIRONMENT = 6

export function secretsInEnvironment(env: Record<string, string | undefined>): string[] {
  return Object.entries(env).flatMap(([name, value = '']) => {
    const looksSecret = SECRET_NAME.test(name) && !ABOUT_A_SECRET.test(name)
    return looksSecret && value.trim().length >= SHORTEST_FROM_ENVIRONMENT && !PLACEHOLDER.test(value) ? [value] : []
  })
}

/** One word of a language, such as `payments`. A key of letters alone is longer, or of mixed case. */
export const isPlainWord = (value: string): boolean => /^(?:\p{L}\p{Ll}{1,15}|\p{Lu}{2,16})$/u.test(value)

/** A secret as programs print it: whole, line by line, and in the usual encodings. */
export function spellings(secret: string): string[] {
  const whole = secret.trim()
  if (!whole) return []
  const lines = whole.split(/\r?\n/).map((line) => line.trim())
  const bytes = Buffer.from(whole)
  const inUrl = encodeURIComponent(bytes.toString())
  // Python and Go also encode these five, and in a query they write a space as a plus.
  const strictly = inUrl.replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`)
  const encoded = [bytes.toString('base64').replace(/=+$/, ''), inUrl, strictly, strictly.replaceAll('%20', '+')]
  const escaped = whole.replaceAll('\\', '\\\\')
  const inMarkup = whole.replace(/[&<>"]/g, (mark) => `&${{ '&': 'amp', '<': 'lt', '>': 'gt' }[mark] ?? 'quot'};`)
  const quoted = [JSON.stringify(whole).slice(1, -1), escaped, escaped.replaceAll("'", "\\'"), inMarkup]
  const others = [...lines, ...encoded, ...quoted]
  return [whole, ...others.filter((other) => other.length >= SHORTEST_FROM_ENVIRONMENT)]
}

/** Every repeat is bounded or ends its pattern, so that no input makes these slow. */
export const TOKEN_SHAPES = [
  /gh[pousr]_[\w.-]{30,}/,
  /github_pat_\w{22,}/,
  /glpat-[\w-]{20,}/,
  /npm_[A-Za-z0-9]{36}/,
  /pypi-AgE[\w-]{30,}/,
  /xox[abeprs]-[\w-]{10,}/,
  /hooks\.slack\.com\/services\/[\w/]{20,}/,
  /A[KS]IA[A-Z0-9]{16}/,
  /AIza[\w-]{35}/,
  /[sr]k_(?:live|test)_[A-Za-z0-9]{16,}/,
  /sk-(?:ant-|proj-)[\w-]{20,}/,
  /\beyJ[\w-]{8,500}\.eyJ[\w.-]{10,}/,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=\\:,]*/,
]

/** The first group of each is context, which stays. */
export const SECRETS_IN_CONTEXT = [
  /(:\/\/[^\s:/@]{0,100}:)[^\s/]{1,200}(?=@)/,
  /((?:Bearer|[Aa]uthorization["']?: ?["']?(?:Basic|token)) )[\w.~+/=-]{16,}/,
]
