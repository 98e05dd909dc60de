// npm runs this before it packs, and when it installs from a git URL.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { build, install, ROOT } from './setup.js';

// For a global installation from git, npm leaves out the build's tools.
if (!existsSync(path.join(ROOT, 'node_modules'))) install();
build();
