import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { unzip } from '../../src/base/node/zip';
import { useFolder } from '../integration/judge/support';

describe('unpacking a zip', () => {
  const folder = useFolder();
  const linkTo = (target) => [strToU8(target), { os: 3, attrs: 0o120777 << 16 }];
  const unpack = (files) =>
    unzip(folder.write('a.zip', zipSync(files)), path.join(folder.path, 'out'));
  const read = (name) => fs.readFileSync(path.join(folder.path, 'out', name), 'utf8');

  it('follows links to files, to folders and to other links', async () => {
    await unpack({
      'c/all': linkTo('../b/'),
      'c/1.in': linkTo('all/1.in'),
      'b/1.in': linkTo('../a/1.in'),
      'a/1.in': strToU8('7\n'),
    });
    assert.deepEqual(['b/1.in', 'c/1.in', 'c/all/1.in'].map(read), ['7\n', '7\n', '7\n']);
  });

  for (const target of ['../../a.zip', '/a/1.in', 'missing', 'link', '.', '..'])
    it(`refuses a link to ${target} by its name`, () =>
      assert.rejects(
        unpack({ 'a/1.in': strToU8('7'), 'a/link': linkTo(target) }),
        /holds the link a\/link/,
      ));

  it('refuses a path that leads out, and what is no zip', async () => {
    await assert.rejects(unpack({ '../x': strToU8('7') }), /leads out of it/);
    await assert.rejects(unzip(folder.write('b.zip', 'text'), folder.path), /is not a zip/);
  });
});
