import { runWithWindow } from './screen.js';
import { installAndBuild, packageCommand, pythonEnvironment, testPython } from './setup.js';

installAndBuild();
process.env.KRATOS_WORKBENCH_PYTHON = testPython();
process.env.BENCH_PEER_PYTHON = pythonEnvironment('peer', 'bench/peer-requirements.txt');
runWithWindow(...packageCommand('tsx', ['bench/main.ts', ...process.argv.slice(2)]));
