// Linters and formatters on everything, type checkers on the source.
import path from 'node:path';
import { installAndBuild, packageCommand, ROOT, run, testPython } from './setup.js';

installAndBuild();
run(...packageCommand('oxlint', ['--deny-warnings']));
run(...packageCommand('prettier', ['--check', '--log-level', 'warn', '.']));
run(...packageCommand('typescript', ['-p', 'tsconfig.main.json']));
run(...packageCommand('typescript', ['-p', 'tsconfig.renderer.json']));

const inWorkers = { cwd: path.join(ROOT, 'workers') };
const python = testPython();
run(python, ['-m', 'ruff', 'check'], inWorkers);
run(python, ['-m', 'ruff', 'format', '--check'], inWorkers);
run(python, ['-m', 'mypy'], inWorkers);
