import { spawnSync } from 'node:child_process';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

const git = spawnSync('git', ['rev-parse', '--short', 'HEAD'], { encoding: 'utf8' });
const sourceCommit = git.stdout?.trim() ?? '';

// Lists the libraries in a bundle, for THIRD-PARTY-NOTICES.md.
const license = { fileName: '.vite/libraries.json' };

export default defineConfig({
  main: {
    define: { 'process.env.WORKBENCH_SOURCE_COMMIT': JSON.stringify(sourceCommit) },
    build: {
      // Bundled libraries load faster, and the built app then needs no node_modules.
      externalizeDeps: false,
      license,
      // The same bundles run under plain Node, so they target the oldest Node that we support.
      target: 'node20.19',
      rolldownOptions: {
        input: {
          desktop: 'src-main/desktop/main.ts',
          cli: 'src-main/cli/main.ts',
          compute: 'src-main/compute.ts',
          refiner: 'src-main/jobs/design/refiner.ts',
          coordinator: 'src-main/studies/coordinator/main.ts',
        },
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      rolldownOptions: {
        input: { index: 'src-preload/index.ts' },
        // A sandboxed preload cannot be an ES module.
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [react()],
    build: {
      minify: true,
      license,
      rolldownOptions: {
        input: { index: 'src-renderer/index.html', offscreen: 'src-renderer/offscreen.html' },
      },
    },
  },
});
