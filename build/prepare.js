// npm runs this before it packs, and when it installs from a git URL.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { build, install, ROOT } from './setup.js';

const { npm_config_global: isGlobal, npm_config_install_links: copiesLinks } = process.env;

// For a global installation from git, npm leaves out the build's tools.
if (!existsSync(path.join(ROOT, 'node_modules'))) {
  if (isGlobal && !copiesLinks) {
    console.error('Add --install-links, or npm leaves only a link to a folder that it deletes.');
    process.exit(1);
  }
  install();
}
build();
