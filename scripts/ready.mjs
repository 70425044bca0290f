// Installs the tools if a fresh clone lacks them, so that nothing needs an `npm ci` before it.
import { execSync } from 'node:child_process';
import fs from 'node:fs';

const { npm_config_global, npm_config_install_links, _PACOTE_NO_PREPARE_: fromGit } = process.env;

// npm would link the command to a clone that it then deletes, and report success (npm/cli#8440).
if (fromGit && npm_config_global === 'true' && npm_config_install_links !== 'true') {
  console.error('To install from a git URL, run: npm install --global --install-links URL');
  process.exit(1);
}

// npm writes this last, so an install that was cut short is done again.
if (!fs.existsSync('node_modules/.package-lock.json')) {
  const flags = '--global=false --include=dev --ignore-scripts --no-audit --no-fund';
  execSync(`npm ci ${flags}`, { stdio: 'inherit' });
}
