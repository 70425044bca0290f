import { UserError } from '../../base/user-error';
import type { Hover } from '../common/definition';
import type { Span } from '../../base/text/span';
import { counted, listed } from '../../base/text/words';
import type { Work } from '../../base/work';
import { bottleneckSentence } from './bottleneck';
import { linesOf } from './lines';
import type { Plan } from './plan';
import { chainText, type Connection, LAPTOPS, OUTLETS, SECTIONS, type LaptopsCase } from './case';

interface Pointer {
  /** The case's own text. */
  readonly text: string;
  readonly offset: number;
  readonly caseNumber: number;
}

/** What the line at an offset is, and what the plan does with it. */
export function* hoverAt(
  { text, offset, caseNumber }: Pointer,
  laptopsCase: LaptopsCase,
  plan: () => Work<Plan>,
): Work<Hover | undefined> {
  const holds = ({ start, end }: Span): boolean => start <= offset && offset <= end;
  for (const [section, { count, items }] of linesOf(text).entries()) {
    const { noun } = SECTIONS[section];
    if (holds(count)) return { ...count, lines: [`number of ${noun}s, case ${caseNumber}`] };
    const index = items.findIndex(holds);
    if (index < 0) continue;
    const what = `${noun} ${index + 1} of ${items.length}, case ${caseNumber}`;
    try {
      return { ...items[index], lines: [what, roleOf(laptopsCase, yield* plan(), section, index)] };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { ...items[index], lines: [what, error.message] };
    }
  }
  return undefined;
}

function roleOf(laptopsCase: LaptopsCase, plan: Plan, section: number, index: number): string {
  const { connections, bottleneck } = plan;
  const how = (connection: Connection): string =>
    connection.adaptors.length === 0
      ? ', with no adaptor.'
      : `: ${chainText(laptopsCase, connection)}`;

  if (section === OUTLETS) {
    const connection = connections.find(({ outlet }) => outlet === index);
    return connection ? `Powers laptop ${connection.laptop + 1}${how(connection)}` : 'Stays free.';
  }
  if (section === LAPTOPS) {
    const connection = connections.find(({ laptop }) => laptop === index);
    return connection
      ? `Plugs into outlet ${connection.outlet + 1}${how(connection)}`
      : `Stays without power: ${bottleneckSentence(laptopsCase, bottleneck)}.`;
  }
  const users = connections.filter(({ adaptors }) => adaptors.includes(index));
  if (users.length === 0) return 'The plan does not use it.';
  const numbers = users.map(({ laptop }) => String(laptop + 1));
  return `Used by ${counted(users.length, 'laptop')}: number ${listed(numbers, 'and')}.`;
}
