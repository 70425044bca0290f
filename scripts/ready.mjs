// Installs the tools if a fresh clone lacks them, so that nothing needs an `npm ci` before it.
import { execSync } from 'node:child_process';
import fs from 'node:fs';

// npm writes this last, so an install that was cut short is done again.
if (!fs.existsSync('node_modules/.package-lock.json')) {
  execSync('npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund', {
    stdio: 'inherit',
  });
}
