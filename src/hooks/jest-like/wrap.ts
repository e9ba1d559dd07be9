// biome-ignore lint/suspicious/noExplicitAny: only `any` admits every list of parameters.
type Method = (...args: any[]) => unknown

/** Replaces a method. `around` gets the original, bound, then the arguments, and then the object that it was called on. */
export function wrap<K extends string, T extends Record<K, Method>>(
  owner: T,
  name: K,
  around: (original: T[K], args: Parameters<T[K]>, self: T) => ReturnType<T[K]>,
): void {
  const original = owner[name]
  owner[name] = function (this: T, ...args: Parameters<T[K]>) {
    return around(original.bind(this) as T[K], args, this)
  } as T[K]
}
