import assert from 'node:assert/strict';
import fs from 'node:fs';
import { eventually } from '../support/eventually';

/**
 * A Python program that starts two sleeping children, one of which leaves its process group on
 * Linux. It notes their ids, its own and its folder in the file `notes`, then runs `ending`.
 */
export function spawner(notes, ending = 'while True: pass') {
  return `import json, os, subprocess, sys
sleep = [sys.executable, "-c", "import time; time.sleep(100)"]
children = [subprocess.Popen(sleep, start_new_session=new) for new in (False, sys.platform == "linux")]
with open(${JSON.stringify(notes)}, "w") as notes:
    json.dump({"pids": [os.getpid()] + [child.pid for child in children], "folder": os.getcwd()}, notes)
${ending}
`;
}

export function whenStarted(notes) {
  return eventually(async () => JSON.parse(fs.readFileSync(notes, 'utf8')));
}

export async function assertNothingLeft(notes) {
  const { pids, folder } = await whenStarted(notes);
  await eventually(async () => {
    assert.deepEqual(pids.filter(isRunning), []);
    assert.ok(!fs.existsSync(folder));
  });
}

/** A zombie counts as ended: in a container, nothing may ever come to collect it. */
function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return (
      process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'))
    );
  } catch {
    return false;
  }
}
