// Builds this system's packages into dist/. Arguments go to electron-builder.
import { installAndBuild, packageCommand, run } from './setup.js';

installAndBuild();
const fixed = ['--config', 'build/electron-builder.js', '--publish', 'never'];
run(...packageCommand('electron-builder', [...fixed, ...process.argv.slice(2)]));
