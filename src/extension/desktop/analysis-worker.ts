// The analysis, in a thread of Node.
import { createReadStream } from 'node:fs';
import { analysisApi } from '../../analysis/api';
import { checkAgainst, CHUNK_BYTES, judgingApi } from '../../analysis/judging-api';
import { Versions } from '../../analysis/versions';
import { leastBytes } from '../../core/output';
import { writeWhole } from '../../node/output-file';
import { serveParent } from '../../node/threads';
import { problems } from '../../problems/registry';
import type { WorkerApi } from '../disk-api';

const versions = new Versions();

serveParent({
  ...analysisApi(problems, versions),
  ...judgingApi(versions),

  async saveOutput({ snapshot, eol, range, path }, job) {
    const output = versions.get(snapshot).analysis.output();
    const expected = Number(leastBytes(output, range.take, eol));
    function* reporting(): Generator<Uint8Array> {
      let written = 0;
      for (const chunk of output.chunks(eol, range)) {
        job.progress({ fraction: Math.min(1, written / expected) });
        written += chunk.length;
        yield chunk;
      }
    }
    await writeWhole(path, reporting(), job.signal);
  },

  checkFile({ snapshot, path }, job) {
    async function* chunks(): AsyncGenerator<Uint8Array> {
      yield* createReadStream(path, { highWaterMark: CHUNK_BYTES });
    }
    return checkAgainst(versions.get(snapshot), chunks(), job);
  },
} satisfies WorkerApi);
