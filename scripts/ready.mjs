// Installs the tools if a fresh clone lacks them, so that `npm start` and `npm test` need no set-up.
import { execSync } from 'node:child_process';
import fs from 'node:fs';

// npm writes this last, so an install that was cut short is done again.
if (!fs.existsSync('node_modules/.package-lock.json')) {
  execSync('npm ci --include=dev --no-audit --no-fund', { stdio: 'inherit' });
}
