import path from 'node:path';
import { runWithWindow } from './screen.js';
import { installAndBuild, packageCommand, ROOT, run, testPython } from './setup.js';

installAndBuild();
const python = testPython();
process.env.KRATOS_WORKBENCH_PYTHON = python;

/** @param {string[]} args */
const vitest = (...args) => run(...packageCommand('vitest', ['run', ...args]));
/** @param {string[]} args */
const playwright = (...args) =>
  runWithWindow(...packageCommand('@playwright/test', ['test', ...args]));
const UNIT_AND_SERVICE = ['--project', 'unit', '--project', 'service'];
// These run once more with the workers started as on Windows.
const PROCESS_TESTS = [
  'job',
  'queue',
  'runs',
  'stages',
  'reproducing',
  'session',
  'steering',
  'design-loop',
  'stud',
].map((start) => `e2e/service/${start}`);

// A test is slow if it is in e2e/slow, or if its title or that of its group holds "@slow".
if (process.argv.includes('--slow')) {
  vitest(...UNIT_AND_SERVICE, '--testNamePattern', '@slow');
  vitest('--project', 'slow');
  playwright('--grep', '@slow');
  process.env.KRATOS_WORKBENCH_NO_FORK = '1';
  vitest('--project', 'service', ...PROCESS_TESTS);
} else {
  run(python, ['-m', 'pytest', '-q'], { cwd: path.join(ROOT, 'workers') });
  vitest(...UNIT_AND_SERVICE, '--testNamePattern', '^(?![^]*@slow)');
  playwright('--grep-invert', '@slow');
}
