import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // The tests mostly wait for a service or a solver.
    maxWorkers: 2,
    projects: [
      {
        test: {
          name: 'unit',
          include: ['src-*/**/*.test.ts'],
          testTimeout: 30_000,
          // Importing every module afresh for each file takes longer than the tests do.
          isolate: false,
          unstubGlobals: true,
        },
      },
      {
        test: {
          name: 'service',
          include: ['e2e/service/**/*.test.ts'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: 'slow',
          include: ['e2e/slow/**/*.test.ts'],
          testTimeout: 900_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
