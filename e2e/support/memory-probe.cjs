// Loaded into a service: on SIGUSR2 it collects the garbage and records the bytes still in use.
const { writeFileSync, renameSync } = require('node:fs');

process.on('SIGUSR2', () => {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  const file = `${process.env.MEMORY_PROBE_FOLDER}/${process.pid}`;
  writeFileSync(`${file}.draft`, `${heapUsed + external}`);
  renameSync(`${file}.draft`, file);
});
