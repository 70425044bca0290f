import type { Diagnosing } from '../../common/judging/experiment';
import { counted, listed } from '../../../base/text/words';
import { type LaptopsCase, LONGEST_NAME, SECTIONS } from '../case';
import { caseOf, draft } from '../judging/draft';
import { findChainOrder } from './chain-order';
import { SIZE_LADDERS, TIME_LADDERS } from './ladders';
import { findGreedyMisreading, findMisreading } from './misreadings';
import { findNameCollision } from './names';
import { findNoRerouting } from './no-rerouting';
import { PLAIN_NAMES, probeCases } from './probes';
import { ringSnare } from './ring';

const MAX_SMALL_ITEMS = 10;
const MAX_SMALL_ADAPTORS = 30;

const LISTS = SECTIONS.map(({ noun, most }) => counted(most, noun));

export const laptopsDiagnosing: Diagnosing<LaptopsCase> = {
  trivial: caseOf(draft('Alfa', 'Bravo', 'Bravo>Alfa')),
  isSmall: ({ outlets, plugs, adaptors, names }) =>
    Math.max(outlets.length, plugs.length) <= MAX_SMALL_ITEMS &&
    adaptors.length / 2 <= MAX_SMALL_ADAPTORS &&
    names.length <= PLAIN_NAMES.length,
  probes: probeCases,
  experiments: [
    findMisreading,
    findNoRerouting,
    findNameCollision,
    findChainOrder,
    findGreedyMisreading,
  ],
  snareIn: ringSnare,
  sizeLadders: SIZE_LADDERS,
  timeLadders: TIME_LADDERS,
  bounds: `A case may have ${listed(LISTS, 'and')}. Every name in it may be a new type, of up to ${LONGEST_NAME} characters.`,
};
