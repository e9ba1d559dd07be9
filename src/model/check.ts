export interface Annotation {
  level: 'failure' | 'warning'
  path: string
  line: number
  title: string
  message: string
}

/** What a check run says. */
export interface Check {
  conclusion: 'success' | 'failure' | 'neutral'
  title: string
  summary: string
  annotations: Annotation[]
}

/** What became of a check. */
export interface CheckReceipt {
  /** Empty if there is no check run. */
  url: string
  /** Whether the annotations went with it. If not, they go out as workflow commands. */
  isAnnotated: boolean
  /** Why not, and what to do about it. */
  remark?: string
}
