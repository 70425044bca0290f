import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted, grouped } from '../../../core/text/words';
import { bitsOf, type Mask, windowAt } from '../../../problems/peg/method/mask';
import type { PegMethodData } from '../../../problems/peg/method/trace';
import type { Lesson, LessonProps } from '../../learn/lesson';
import { List, useRows } from '../../parts/list';
import { SearchTree } from './tree';

type Props = LessonProps<PegMethodData>;

export const pegLesson: Lesson<PegMethodData> = {
  advance: () => null,
  Picture,
  Data,
  Tools,
  part: { label: 'Memo', traceWithout: 'methodWithoutMemo' },
};

function Picture({ frame: { trace, step, move } }: Props): JSX.Element {
  const { nodes, holes } = trace.overview;
  return (
    <>
      <SearchTree nodes={nodes} holes={holes} step={Number(step)} current={move} />
      <p class="remark caption">
        A box is a call: its board and its value · shaded: the jump to it
      </p>
    </>
  );
}

function Tools({ frame: { trace, step } }: Props): JSX.Element {
  const { nodes, calls, hasMemo } = trace.overview;
  const made = nodes.filter(({ appearsAt }) => appearsAt <= step).length;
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
  const entries = all.filter(({ valuedAt }) => valuedAt <= step);
  const hits = nodes.filter(({ isHit, valuedAt }) => isHit && valuedAt <= step);
  const running = entries.findIndex(({ mask }) => mask === nodes[move?.node ?? 0].mask);
  const rows = useRows(BigInt(entries.length), running < 0 ? undefined : BigInt(running));
  return (
    <>
      <h2>{`Memo: ${counted(entries.length, 'board')}, ${counted(hits.length, 'hit')}`}</h2>
      <List rows={rows} label="The memo">
        {(row) => {
          const { mask, value } = entries[Number(row)];
          const uses = hits.filter((hit) => hit.mask === mask).length;
          return (
            <>
              <samp>{`${bitsOf(mask, holes)} → ${value}`}</samp>
              {uses > 0 && <span class="hits">{uses === 1 ? 'hit' : `${uses} hits`}</span>}
            </>
          );
        }}
      </List>
    </>
  );
}
