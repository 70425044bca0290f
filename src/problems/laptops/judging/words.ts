import type { CaseWords } from '../../common/judging/judging';
import { counted, grouped, listed } from '../../../base/text/words';
import { bottleneckSentence } from '../shortage';
import { chainText, type LaptopsCase } from '../case';
import { planFor } from '../solve';
import { draftOf } from './draft';

export const laptopsWords: CaseWords<LaptopsCase> = {
  labelled(laptopsCase) {
    const { outlets, plugs, adaptors } = draftOf(laptopsCase);
    return [
      `Outlets:  ${outlets.join(', ')}`,
      `Laptops:  ${plugs.join(', ')}`,
      `Adaptors: ${adaptors.map(([from, to]) => `${from} → ${to}`).join(', ')}`,
    ];
  },

  summary({ outlets, plugs, adaptors, names }) {
    const lists = [
      counted(outlets.length, 'outlet'),
      counted(plugs.length, 'laptop'),
      counted(adaptors.length / 2, 'adaptor'),
    ];
    return `${listed(lists, 'and')}, of ${counted(names.length, 'type')}`;
  },

  *solution(laptopsCase) {
    const { names, plugs, outlets } = laptopsCase;
    const { connections, bottleneck } = planFor(laptopsCase);
    const byLaptop = new Map(connections.map((connection) => [connection.laptop, connection]));
    for (const [laptop, type] of plugs.entries()) {
      const who = `Laptop ${grouped(laptop + 1)} (${names[type]})`;
      const connection = byLaptop.get(laptop);
      if (!connection) {
        yield `${who} has no power.`;
        continue;
      }
      const { outlet, adaptors } = connection;
      const way = adaptors.length === 0 ? 'as it is' : `by ${chainText(laptopsCase, connection)}`;
      yield `${who} takes outlet ${grouped(outlet + 1)} (${names[outlets[outlet]]}) ${way}.`;
    }
    const unpowered = grouped(plugs.length - connections.length);
    yield connections.length === plugs.length
      ? 'Every laptop has power.'
      : `No plan leaves fewer than ${unpowered} without power: ${bottleneckSentence(laptopsCase, bottleneck)}.`;
  },
};
