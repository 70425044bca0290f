// What the user's answer to "Is this input allowed?" does to an assignment's folder.
import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { writeWhole } from '../../base/node/files';
import { UserError } from '../../base/user-error';
import type { Assignment } from './assignment';

/** Yes makes the input a sample, which the reference answers. No narrows the format. Gives the file that it wrote. */
export async function answerQuestion(
  { layout, inputs }: Assignment,
  input: string,
  isAllowed: boolean,
): Promise<string> {
  if (isAllowed) {
    const folder = layout.isPackage ? path.join(layout.folder, 'data', 'sample') : layout.folder;
    const taken = readdirSync(folder).map((name) => path.parse(name).name);
    let number = layout.tests.length + 1;
    while (taken.includes(`sample${number}`)) number++;
    const file = path.join(folder, `sample${number}.in`);
    writeFileSync(file, input, { flag: 'wx' });
    return file;
  }
  const doubt = inputs.doubtAbout(input);
  if (!doubt)
    throw new UserError('The format has changed since that question. Test the program again.');
  const [{ file }] = inputs.formats;
  await writeWhole(file, doubt.narrowed());
  return file;
}
