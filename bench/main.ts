// Prints the figures of docs/performance.md. Name some of its parts to run only those.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { benchSearch, benchValidation } from './assignment';
import { benchCommandLine } from './command-line';
import { benchDiagnosis } from './diagnosis';
import { benchHost, benchPicture } from './editor';
import { benchEdits } from './edits';
import { benchJudge } from './judge';
import { benchMarking } from './marking';
import { benchPage, benchScenes } from './page';
import { benchRetest } from './retest';
import { benchTrace } from './trace';

const parts = {
  cli: benchCommandLine,
  edits: benchEdits,
  host: benchHost,
  picture: benchPicture,
  page: benchPage,
  scenes: benchScenes,
  judge: benchJudge,
  search: benchSearch,
  validation: benchValidation,
  retest: benchRetest,
  diagnosis: benchDiagnosis,
  marking: benchMarking,
  trace: benchTrace,
};

async function main(): Promise<void> {
  const wanted = process.argv.slice(2);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-bench-'));
  console.log(`${os.cpus().length} × ${os.cpus()[0].model}, Node ${process.version}`);
  try {
    for (const [name, bench] of Object.entries(parts)) {
      if (wanted.length === 0 || wanted.includes(name)) await bench(folder);
    }
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

void main();
