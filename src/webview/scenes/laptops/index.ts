import './laptops.css';
import { counted } from '../../../core/text/words';
import { latestOf } from '../../../problems/laptops/case';
import { laptopsInfo } from '../../../problems/laptops/info';
import type { LaptopsTypes } from '../../../problems/laptops/types';
import { defineScene } from '../scene';
import { Edit } from './edit';
import { laptopsLesson } from './learn';
import { Try } from './try';
import { Watch } from './watch';
import { augmentationSentence, closingSentence, laptopTitle } from './words';

export const laptopsScene = defineScene<LaptopsTypes>(laptopsInfo, {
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
  Edit,
  Try,
  lesson: laptopsLesson,
});
