import type { Token } from '../common/definition';
import { wordsIn } from '../../base/text/spaces';
import { textOf } from '../../base/text/span';
import { ADAPTORS } from './case';
import { linesOf } from './lines';

/** The grammar takes any two words for an adaptor, and any number for a count. */
export function tokensOf(text: string): Token[] {
  return linesOf(text)
    .slice(0, ADAPTORS)
    .flatMap(({ items }) => items)
    .flatMap((line): Token[] => {
      if (line.words === 1)
        return /^\d+$/.test(textOf(text, line)) ? [{ ...line, kind: 'name' }] : [];
      const [device, plug] = wordsIn(text, line);
      return [
        { ...device, kind: 'label' },
        { ...plug, kind: 'name' },
      ];
    });
}
