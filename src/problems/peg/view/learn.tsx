import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { counted, grouped } from '../../../base/text/words';
import { clamp } from '../../../viewer/numbers';
import type { Lesson, LessonProps } from '../../../viewer/scene';
import { bitsOf, type Mask, type PegMethodData, windowAt } from '../learn';
import { SearchTree } from './tree';

type Props = LessonProps<PegMethodData>;

/** Of a larger memo, only the entries around the running call's are listed. */
const MAX_ENTRIES_LISTED = 120;

export const pegLesson: Lesson<PegMethodData> = {
  advance: () => null,
  Picture: SearchTree,
  Data,
  Tools,
  part: { label: 'Memo', traceWithout: 'methodWithoutMemo' },
};

function Tools({ frame: { trace, step } }: Props): JSX.Element {
  const { nodes, calls, hasMemo } = trace.overview;
  const made = nodes.findLastIndex(({ appearsAt }) => appearsAt <= Number(step)) + 1;
  const other = hasMemo
    ? `${grouped(calls.withoutMemo)} without the memo`
    : `${grouped(calls.withMemo)} with the memo`;
  return (
    <span class="remark push calls">{`${grouped(made)} of ${counted(nodes.length, 'call')} · ${other}`}</span>
  );
}

function Data(props: Props): JSX.Element {
  const { trace, move } = props.frame;
  const { nodes, holes, hasMemo } = trace.overview;
  const child = move?.child === undefined ? undefined : nodes[move.child];
  const bits = (mask: Mask | undefined): JSX.Element => (
    <dd>{mask !== undefined && <Bits text={bitsOf(mask, holes)} first={child?.first} />}</dd>
  );
  return (
    <>
      <h2>This call</h2>
      <dl class="variables">
        <dt>board</dt>
        {bits(nodes[move?.node ?? 0].mask)}
        <dt>XOR</dt>
        {bits(child && windowAt(child.first, holes))}
        <dt>next</dt>
        {bits(child?.mask)}
        <dt>fewest</dt>
        <dd>{move?.fewest}</dd>
      </dl>
      {hasMemo && <Memo {...props} />}
    </>
  );
}

/** The three bits from `first` on are marked. */
function Bits({ text, first = text.length }: { text: string; first?: number }): JSX.Element {
  return (
    <samp>
      {text.slice(0, first)}
      {first < text.length && <mark>{text.slice(first, first + 3)}</mark>}
      {text.slice(first + 3)}
    </samp>
  );
}

function Memo({ frame: { trace, step, move } }: Props): JSX.Element {
  const { nodes, holes } = trace.overview;
  const all = useMemo(
    () => nodes.filter(({ isHit }) => !isHit).sort((a, b) => a.valuedAt - b.valuedAt),
    [nodes],
  );
  const now = Number(step);
  const entries = all.filter(({ valuedAt }) => valuedAt <= now);
  const hits = nodes.filter(({ isHit, valuedAt }) => isHit && valuedAt <= now);
  const recalled = new Set(hits.map(({ mask }) => mask));
  const running = entries.findIndex(({ mask }) => mask === nodes[move?.node ?? 0].mask);
  const subject = running < 0 ? entries.length - 1 : running;
  const first = clamp(subject - MAX_ENTRIES_LISTED / 2, 0, entries.length - MAX_ENTRIES_LISTED);
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const item = list.current?.querySelectorAll('li')[subject - first];
    if (!item || !list.current) return;
    const wholeRows = Math.max(1, Math.floor(list.current.clientHeight / item.offsetHeight));
    list.current.scrollTo({ top: item.offsetTop - (wholeRows - 1) * item.offsetHeight });
  }, [subject, first]);

  return (
    <>
      <h2>{`Memo: ${counted(entries.length, 'board')}, ${counted(hits.length, 'hit')}`}</h2>
      <ol class="memo" style={{ '--holes': holes }} ref={list} tabIndex={0} aria-label="The memo">
        {entries.length === 0 && <li class="remark">No board is solved yet</li>}
        {entries.slice(first, first + MAX_ENTRIES_LISTED).map(({ mask, value }, at) => (
          <li key={mask} class={first + at === running ? 'running' : undefined}>
            <samp>{`${bitsOf(mask, holes)} → ${value}`}</samp>
            {recalled.has(mask) && <strong> hit</strong>}
          </li>
        ))}
      </ol>
    </>
  );
}
