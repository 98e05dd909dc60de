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

// A test is slow if it is in e2e/slow, or if its title or that of its group holds "@slow".
if (process.argv.includes('--slow')) {
  vitest(...UNIT_AND_SERVICE, '--testNamePattern', '@slow');
  vitest('--project', 'slow');
  playwright('--grep', '@slow');
} else {
  run(python, ['-m', 'pytest', '-q'], { cwd: path.join(ROOT, 'workers') });
  vitest(...UNIT_AND_SERVICE, '--testNamePattern', '^(?![^]*@slow)');
  playwright('--grep-invert', '@slow');
}
