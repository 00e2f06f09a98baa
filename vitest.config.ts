import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'core',
          include: ['test/**/*.test.ts'],
          exclude: ['test/hosts/**', '**/node_modules/**'],
          // Most of these wait on a server, so no core is held back for the runner.
          maxWorkers: '100%',
          sequence: { groupOrder: 1 },
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      {
        // These install frameworks and build for production, which takes minutes and all cores.
        test: {
          name: 'hosts',
          include: ['test/hosts/*.test.ts'],
          fileParallelism: false,
          sequence: { groupOrder: 2 },
          testTimeout: 120_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
})
