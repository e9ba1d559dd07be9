export default {
  roots: ['__tests__'],
  testMatch: ['**/*.test.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': '<rootDir>/__tests__/support/transform.cjs' },
  testTimeout: 120_000,
  // Most tests wait for other processes, so even a small machine gains from two.
  maxWorkers: Math.max(2, Math.floor((await import('node:os')).availableParallelism() / 2)),
  coverageProvider: 'v8',
}
