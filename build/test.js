import path from 'node:path';
import { runWithWindow } from './screen.js';
import { installAndBuild, packageCommand, ROOT, run, testPython } from './setup.js';

installAndBuild();
const python = testPython();
process.env.KRATOS_WORKBENCH_PYTHON = python;

if (process.argv.includes('--slow')) {
  run(...packageCommand('vitest', ['run', '--project', 'slow']));
} else {
  run(python, ['-m', 'pytest', '-q'], { cwd: path.join(ROOT, 'workers') });
  run(...packageCommand('vitest', ['run', '--project', 'unit', '--project', 'service']));
  runWithWindow(...packageCommand('@playwright/test', ['test']));
}
