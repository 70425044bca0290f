import './laptops.css';
import { counted } from '../../../core/words';
import { bottleneckSentence } from '../../../problems/laptops/bottleneck';
import type { Augmentation } from '../../../problems/laptops/plan';
import { chainText, latestOf, type Venue } from '../../../problems/laptops/venue';
import type { LaptopsData } from '../../../problems/laptops/walkthrough';
import type { Scene } from '../scene';
import { Edit } from './edit';
import { Watch } from './watch';

export const laptopsScene: Scene<LaptopsData> = {
  advance: (connections, move) => latestOf([...connections, ...(move?.changes ?? [])]),
  opening: ({ venue }) =>
    `${counted(venue.plugs.length, 'laptop')} and ${counted(venue.outlets.length, 'outlet')}, with nothing plugged in yet`,
  sentence(move, { venue, answer, bottleneck }) {
    if (move) return augmentationSentence(venue, move);
    if (answer === 0) return 'Every laptop has power, with the fewest adaptors possible';
    return `${bottleneckSentence(venue, bottleneck)}, so ${counted(answer, 'laptop')} must go without`;
  },
  Watch,
  Edit,
};

function augmentationSentence(venue: Venue, { changes: [added, ...moved] }: Augmentation): string {
  const where = (connection: typeof added): string =>
    `outlet ${connection.outlet + 1} (${chainText(venue, connection, moved.length > 0 ? 5 : 8)})`;
  if (moved.length === 0) return `Laptop ${added.laptop + 1} plugs into ${where(added)}`;
  const others =
    moved.length > 1
      ? `, as ${counted(moved.length - 1, 'other')} ${moved.length > 2 ? 'move' : 'moves'} too`
      : '';
  return `Laptop ${added.laptop + 1} takes ${where(added)}, and laptop ${moved[0].laptop + 1} moves to ${where(moved[0])} to make room${others}`;
}
