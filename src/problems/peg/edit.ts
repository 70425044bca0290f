import * as v from 'valibot';
import type { Editing } from '../common/definition';
import { UserError } from '../../base/user-error';
import { replace } from '../../base/text/span';
import { ASSIGNMENT_HOLES, EMPTY, PEG } from './board';
import { holesIn, respelled } from './spelling';

const Change = v.object({ toggle: v.pipe(v.number(), v.integer()) });
export type PegChange = v.InferOutput<typeof Change>;

export const editing: Editing<PegChange> = {
  changes: Change,
  newCase: EMPTY.repeat(ASSIGNMENT_HOLES),
  edit(text, { toggle }) {
    const hole = holesIn(text)[toggle];
    if (!hole) throw new UserError('There is no such hole.');
    return [replace(hole, respelled(text[hole.start]) === PEG ? EMPTY : PEG)];
  },
};
