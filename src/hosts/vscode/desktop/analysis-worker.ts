// The analysis, in a thread of Node.
import { createReadStream } from 'node:fs';
import { writeWhole } from '../../../base/node/files';
import { serveParent } from '../../../base/node/threads';
import { leastBytes } from '../../../base/output';
import { analysisApi, Versions } from '../../../language/api';
import { checkAgainst, CHUNK_BYTES, judgingApi } from '../../../language/judging-api';
import { allProblems } from '../../../problems/registry';
import type { WorkerApi } from '../documents';
import { formatApi } from '../../../language/format-api';

const versions = new Versions();

serveParent({
  ...analysisApi(allProblems(), versions),
  ...judgingApi(versions),
  ...formatApi,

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
