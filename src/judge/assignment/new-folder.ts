// Writes the files of a new assignment.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';
import { UserError } from '../../base/user-error';
import type { Sample } from '../../format/handout/samples';
import { FORMAT_FILE } from './folder';

export type NewFile = readonly [name: string, text: string];

/** `settings` go into problem.yaml. */
export function filesOf(samples: readonly Sample[], settings?: object): NewFile[] {
  const files = samples.flatMap(({ input, output }, at): NewFile[] => {
    const stem = `sample${at + 1}`;
    return output === undefined
      ? [[`${stem}.in`, input]]
      : [
          [`${stem}.in`, input],
          [`${stem}.ans`, output],
        ];
  });
  return settings ? [...files, ['problem.yaml', stringify(settings)]] : files;
}

/** It overwrites nothing, and writes nothing if it would have to. */
export function writeAll(folder: string, files: readonly NewFile[]): void {
  const taken = [FORMAT_FILE, ...files.map(([name]) => name)]
    .map((name) => path.join(folder, name))
    .find(existsSync);
  if (taken) throw new UserError(`${taken} is there already. Choose another folder.`);
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of files) writeFileSync(path.join(folder, name), text, { flag: 'wx' });
}
