import { counted } from '../../../base/text/words';
import { defineScene } from '../../../viewer/scene';
import { latestOf } from '../case';
import { laptopsInfo } from '../info';
import type { LaptopsTypes } from '../problem';
import { Edit } from './edit';
import { Figure } from './figure';
import { laptopsLesson } from './learn';
import { Try } from './try';
import { Watch } from './watch';
import { augmentationSentence, closingSentence, laptopTitle } from './words';
import './figure.css';
import './laptops.css';

export const scene = defineScene<LaptopsTypes>(laptopsInfo, {
  advance: (connections, move) => latestOf([...connections, ...(move?.changes ?? [])]),
  opening: ({ laptopsCase }) =>
    `${counted(laptopsCase.plugs.length, 'laptop')} and ${counted(laptopsCase.outlets.length, 'outlet')}, with nothing plugged in yet`,
  sentence: (move, overview) =>
    move ? augmentationSentence(overview.laptopsCase, move) : closingSentence(overview),
  brief(move, { laptopsCase, answer }) {
    if (!move) return answer === 0 ? 'All have power' : `${answer} must go without`;
    const [{ laptop, outlet }, ...moved] = move.changes;
    return `${laptopTitle(laptopsCase, laptop)} ${moved.length > 0 ? '↪' : '→'} outlet ${outlet + 1}`;
  },
  Watch,
  Figure,
  Edit,
  Try,
  lesson: laptopsLesson,
});
