import { Refusal } from '../../core/refusal';
import type { Hover } from '../../core/problem';
import type { Span } from '../../core/text/span';
import { counted, listed } from '../../core/text/words';
import { bottleneckSentence } from './bottleneck';
import { linesOf } from './lines';
import { type Plan, planFor } from './plan';
import { caseAt } from './read';
import { chainText, type Connection, LAPTOPS, OUTLETS, SECTIONS, type LaptopsCase } from './case';

/** What the line at an offset is, and what the plan does with it. */
export function hoverAt(
  text: string,
  span: Span,
  offset: number,
  caseNumber: number,
): Hover | undefined {
  const holds = ({ start, end }: Span): boolean => start <= offset && offset <= end;
  for (const [section, { count, items }] of linesOf(text, span).entries()) {
    const { noun } = SECTIONS[section];
    if (holds(count)) return { ...count, lines: [`number of ${noun}s, case ${caseNumber}`] };
    const index = items.findIndex(holds);
    if (index < 0) continue;
    const what = `${noun} ${index + 1} of ${items.length}, case ${caseNumber}`;
    return { ...items[index], lines: [what, roleOrRefusal(caseAt(text, span), section, index)] };
  }
  return undefined;
}

function roleOrRefusal(laptopsCase: LaptopsCase, section: number, index: number): string {
  try {
    return roleOf(laptopsCase, planFor(laptopsCase), section, index);
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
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
