// The scene of a program's own run: its source, its variables, and its input and output.
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { stateAfter } from '../../judge/trace/recording';
import { nameOf, type Part } from '../../judge/trace/values';
import type { ProblemTypes } from '../../problems/common/definition';
import { host, usePersisted } from '../host';
import { useKeys } from '../keys';
import { useLeaps } from '../player/player';
import { defineScene, type SceneProps } from '../scene';
import type { Leap, RunTypes } from '../session/run-trace';
import { Button, Stage } from '../widgets';
import { BoardView, type Roles } from './board';
import { Source, Streams } from './texts';
import { Variables } from './variables';
import './run.css';

type Types = ProblemTypes & { traces: { solution: RunTypes } };
type Go = (leap: Omit<Leap, 'from'>) => void;

export const runScene = defineScene<Types>(
  { id: 'run' },
  {
    hasLists: false,
    hidesFindings: true,
    advance: ({ state }, step) => ({ before: state, state: stateAfter(state, step) }),
    opening: ({ opening }) => opening,
    sentence: ({ sentence }) => sentence,
    timeline: ({ timeline }) => timeline,
    Watch: Run,
  },
);

function Run({ frame: { trace, position, step }, document, seek }: SceneProps<Types>): JSX.Element {
  const { overview } = trace;
  const { board, fault } = overview;
  const { line } = position.state.call;
  const [picked, setPicked] = useState<{ part: Part; name: string } | undefined>(undefined);
  const [missedAt, setMissedAt] = useState<bigint | undefined>(undefined);
  const [chosen, setChosen] = usePersisted<Roles>('run.roles', {});
  const roles = { ...board?.roles, ...chosen };
  useLayoutEffect(() => host.tell('markLine', line), [line, trace]);
  useLayoutEffect(() => () => host.tell('markLine', 0), []);

  const isMarkedInEditor = document.address !== undefined && !document.findings?.isProgramEdited;
  const leap = useLeaps(step, seek);
  const go: Go = (wanted) =>
    leap(async (from) => {
      const found = await trace.ask('leap', { ...wanted, from: Number(from) });
      setMissedAt(found === null ? from : undefined);
      return [BigInt(found ?? from)];
    });

  const tools = (
    <>
      <Leaps go={go} line={line} picked={picked} />
      {fault?.repeats !== undefined && (
        <Button
          label="Once round the loop"
          icon="sync"
          onClick={() => seek(BigInt(Number(step) === fault.step ? fault.repeats! : fault.step))}
        />
      )}
      <span class="remark" aria-live="polite">
        {missedAt === step && 'There is no such step.'}
      </span>
    </>
  );
  return (
    <Stage tools={tools}>
      <div class={isMarkedInEditor ? 'run beside-source' : 'run'}>
        <Source
          overview={overview}
          moment={position}
          onVisit={(line, direction) => go({ line, direction })}
        />
        {board && <BoardView board={board} roles={roles} moment={position} step={Number(step)} />}
        <Variables
          overview={overview}
          moment={position}
          roles={roles}
          picked={picked?.part}
          onPick={(part) => setPicked({ part, name: nameOf(position.state, part) })}
          onRole={(name, role) => setChosen({ ...chosen, [name]: role })}
        />
        <Streams overview={overview} state={position.state} />
      </div>
    </Stage>
  );
}

function Leaps(props: {
  go: Go;
  line: number;
  picked?: { part: Part; name: string };
}): JSX.Element {
  const { go, line, picked } = props;
  const over = (direction: Leap['direction']) => () => go({ direction });
  const visit = (direction: Leap['direction']) => () => go({ direction, line });
  const change = (direction: Leap['direction']) => () =>
    picked && go({ direction, part: picked.part });
  useKeys({
    ArrowUp: over(-1),
    ArrowDown: over(1),
    '[': visit(-1),
    ']': visit(1),
    w: change(-1),
    c: change(1),
  });
  return (
    <>
      <span class="leaps">
        <Button
          look="icon"
          icon="debug-step-back"
          label="Step back over calls (↑)"
          onClick={over(-1)}
        />
        <Button look="icon" icon="debug-step-over" label="Step over calls (↓)" onClick={over(1)} />
        <Button
          look="icon"
          icon="debug-restart-frame"
          label="Next visit to this line (])"
          onClick={visit(1)}
        />
      </span>
      {picked ? (
        <>
          <code>{picked.name}</code>
          <Button icon="history" label="Where did this come from?" onClick={change(-1)} />
          <Button label="Next change" onClick={change(1)} />
        </>
      ) : (
        <span class="remark">Pick a value to see where it came from.</span>
      )}
    </>
  );
}
