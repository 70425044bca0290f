import './laptops.css';
import { counted } from '../../../core/text/words';
import { bottleneckSentence } from '../../../problems/laptops/bottleneck';
import type { Augmentation } from '../../../problems/laptops/plan';
import { chainText, latestOf, type LaptopsCase } from '../../../problems/laptops/case';
import type { LaptopsTypes } from '../../../problems/laptops/types';
import { laptopsInfo } from '../../../problems/laptops/info';
import { defineScene } from '../scene';
import { Edit } from './edit';
import { Watch } from './watch';

export const laptopsScene = defineScene<LaptopsTypes>(laptopsInfo, {
  advance: (connections, move) => latestOf([...connections, ...(move?.changes ?? [])]),
  opening: ({ laptopsCase }) =>
    `${counted(laptopsCase.plugs.length, 'laptop')} and ${counted(laptopsCase.outlets.length, 'outlet')}, with nothing plugged in yet`,
  sentence(move, { laptopsCase, answer, bottleneck }) {
    if (move) return augmentationSentence(laptopsCase, move);
    if (answer === 0) return 'Every laptop has power, with the fewest adaptors possible';
    return `${bottleneckSentence(laptopsCase, bottleneck)}, so ${counted(answer, 'laptop')} must go without`;
  },
  Watch,
  Edit,
});

function augmentationSentence(
  laptopsCase: LaptopsCase,
  { changes: [added, ...moved] }: Augmentation,
): string {
  const where = (connection: typeof added): string =>
    `outlet ${connection.outlet + 1} (${chainText(laptopsCase, connection, moved.length > 0 ? 5 : 8)})`;
  if (moved.length === 0) return `Laptop ${added.laptop + 1} plugs into ${where(added)}`;
  const others =
    moved.length > 1
      ? `, as ${counted(moved.length - 1, 'other')} ${moved.length > 2 ? 'move' : 'moves'} too`
      : '';
  return `Laptop ${added.laptop + 1} takes ${where(added)}, and laptop ${moved[0].laptop + 1} moves to ${where(moved[0])} to make room${others}`;
}
