import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Memory } from './host';
import { useGameShortcuts, useKeys } from './keys';
import { useLoaded } from './loading';
import { type Motion, motionOf, stepMilliseconds } from './player/motion';
import { fingerprintOf, type GameRecord } from './saved-state';
import { Button, Console } from './widgets';

interface Turn<Position, Move> {
  readonly position: Position;
  /** The move that led here. */
  readonly move?: Move;
}

export interface Assessment<Move> {
  readonly verdict: string;
  /** Whether the best result is still within reach. */
  readonly isOnCourse: boolean;
  /** A best move from here; none when the game is over. */
  readonly next: Move | undefined;
}

interface Rules<Position, Move> {
  /** The input's own start. */
  readonly start: Position;
  /** Where the user takes over, and after how many moves. From the end, they start afresh. */
  readonly entry: { readonly position: Position; readonly moves: bigint; readonly isEnd: boolean };
  faultOf?(position: Position, move: Move): string | undefined;
  after(position: Position, move: Move): Position;
  /** A move in words, such as "peg 3 over 4 into 5". */
  name(position: Position, move: Move): string;
  assess(position: Position, movesMade: bigint): Promise<Assessment<Move>>;
}

export interface Game<Position, Move> {
  readonly turns: readonly Turn<Position, Move>[];
  readonly position: Position;
  readonly motion: Motion<Move> | undefined;
  /** The hinted move, while it is shown. */
  readonly hint: Move | undefined;
  /** What the user has picked up: a hole's peg, a peg's disk or a laptop. */
  readonly held: number | undefined;
  readonly sentence: string;
  readonly tone: 'good' | 'bad' | undefined;
  readonly isOver: boolean;
  readonly isPlayingOn: boolean;
  readonly play: (move: Move) => void;
  readonly object: (fault: string) => void;
  readonly hold: (held: number | undefined) => void;
  readonly undo: () => void;
  readonly redo: () => void;
  readonly restart: () => void;
  readonly showHint: () => void;
  readonly setPlayingOn: (isPlayingOn: boolean) => void;
}

interface State<Position, Move> {
  readonly turns: readonly Turn<Position, Move>[];
  readonly movesBefore: bigint;
  /** The moves taken back, the latest last. */
  readonly undone?: readonly Move[];
  // These last until the next action.
  readonly motion?: Motion<Move>;
  readonly fault?: string;
  readonly held?: number;
  readonly wantsHint?: boolean;
  readonly isPlayingOn?: boolean;
}

function resume<Position, Move>(
  rules: Rules<Position, Move>,
  record?: GameRecord<Move>,
): State<Position, Move> {
  const { entry } = rules;
  const isFromStart = record?.isFromStart ?? entry.isEnd;
  const turns: Turn<Position, Move>[] = [{ position: isFromStart ? rules.start : entry.position }];
  for (const move of record?.moves ?? []) {
    const { position } = turns[turns.length - 1];
    // Anyone can write the moves of a link.
    if (rules.faultOf?.(position, move)) break;
    turns.push({ position: rules.after(position, move), move });
  }
  return { turns, movesBefore: isFromStart ? 0n : entry.moves };
}

/** Starts from the moves that the case's memory holds, and keeps them there. */
function useSavedGame<Position, Move>(
  rules: Rules<Position, Move>,
  memory: Memory,
): [State<Position, Move>, (state: State<Position, Move>) => void] {
  const positions = JSON.stringify([rules.start, rules.entry.position]);
  const opening = String(fingerprintOf(positions));
  // The same opening is the same problem, so the moves are of this game's kind.
  const record = [opening, positions].includes(memory.game?.opening ?? '')
    ? (memory.game as GameRecord<Move>)
    : undefined;
  const [state, setState] = useState(() => resume(rules, record));
  useLayoutEffect(() => {
    const moves = state.turns.flatMap(({ move }) => (move ? [move] : []));
    const game = { opening, isFromStart: state.movesBefore === 0n, moves };
    memory.update((kept) => ({ ...kept, game }));
  }, [state.turns]);
  return [state, setState];
}

/** A game that the user plays on a copy of the position. It never touches the file. */
export function useGame<Position, Move>(
  rules: Rules<Position, Move>,
  { speed, memory }: { readonly speed: number; readonly memory: Memory },
): Game<Position, Move> {
  const [state, setState] = useSavedGame(rules, memory);
  const { turns, movesBefore, undone = [], motion, fault, held, wantsHint } = state;
  const { position, move: lastMove } = turns[turns.length - 1];
  const act = (change: Partial<typeof state>): void =>
    setState({ turns, movesBefore, undone, ...change });

  const assessment = useAssessment(rules, state);
  const isOver = assessment !== undefined && assessment.next === undefined;
  const isPlayingOn = state.isPlayingOn === true && !isOver;
  const hint = wantsHint ? assessment?.next : undefined;

  function play(move: Move, change?: Partial<typeof state>): void {
    const fault = rules.faultOf?.(position, move);
    if (fault) return act({ fault });
    const turn = { position: rules.after(position, move), move };
    act({ turns: [...turns, turn], motion: motionOf(move, false, speed), undone: [], ...change });
  }

  const playOn = (next: Move): void => play(next, { isPlayingOn });
  usePlayingOn(isPlayingOn ? assessment : undefined, motion ? stepMilliseconds(speed) : 0, playOn);

  const hintSentence = hint && `Hint: ${rules.name(position, hint)}.`;
  const isBad = fault !== undefined || (!hint && assessment?.isOnCourse === false);
  return {
    turns,
    position,
    motion,
    hint,
    held,
    sentence: fault ?? hintSentence ?? assessment?.verdict ?? '…',
    tone: toneOf(isBad, isOver),
    isOver,
    isPlayingOn,
    play: (move) => play(move),
    object: (fault) => act({ fault }),
    hold: (held) => act({ held, wantsHint }),
    redo: () =>
      undone.length > 0 && play(undone[undone.length - 1], { undone: undone.slice(0, -1) }),
    undo: () =>
      lastMove &&
      act({
        turns: turns.slice(0, -1),
        undone: [...undone, lastMove],
        motion: motionOf(lastMove, true, speed),
      }),
    restart: () => act({ turns: [{ position: rules.start }], movesBefore: 0n, undone: [] }),
    showHint: () => act({ wantsHint: true }),
    setPlayingOn: (isPlayingOn) => act({ isPlayingOn }),
  };
}

/** Makes the best move after a wait, for each assessment that it is given. */
function usePlayingOn<Move>(
  assessment: Assessment<Move> | undefined,
  wait: number,
  play: (move: Move) => void,
): void {
  useLayoutEffect(() => {
    const next = assessment?.next;
    if (next === undefined) return;
    const timer = setTimeout(() => play(next), wait);
    return () => clearTimeout(timer);
  }, [assessment]);
}

/** Undefined until the position on the stage has been assessed. */
function useAssessment<Position, Move>(
  rules: Rules<Position, Move>,
  { turns, movesBefore }: State<Position, Move>,
): Assessment<Move> | undefined {
  const { value } = useLoaded(async () => {
    const movesMade = movesBefore + BigInt(turns.length - 1);
    return { turns, ...(await rules.assess(turns[turns.length - 1].position, movesMade)) };
  }, [turns]);
  return value?.turns === turns ? value : undefined;
}

function toneOf(isBad: boolean, isOver: boolean): 'good' | 'bad' | undefined {
  if (isBad) return 'bad';
  return isOver ? 'good' : undefined;
}

interface GameConsoleProps<Position, Move> {
  readonly game: Game<Position, Move>;
  readonly howTo: string;
}

export function GameConsole<P, M>({ game, howTo }: GameConsoleProps<P, M>): JSX.Element {
  const { isOver, isPlayingOn } = game;
  useKeys({ h: game.showHint, Backspace: game.undo, Escape: () => game.hold(undefined) });
  useGameShortcuts(game);
  return (
    <Console sentence={game.sentence} tone={game.tone} isQuiet={isPlayingOn}>
      <p class="remark">{howTo} The file does not change.</p>
      <div class="controls">
        <Button icon="lightbulb" label="Hint" disabled={isOver} onClick={game.showHint} />
        <Button
          icon="discard"
          label="Undo"
          disabled={game.turns.length === 1}
          onClick={game.undo}
        />
        <Button icon="debug-restart" label="Start again" onClick={game.restart} />
        <Button
          look="primary"
          icon={isPlayingOn ? 'debug-pause' : 'play'}
          label={isPlayingOn ? 'Pause' : 'Play on from here'}
          disabled={isOver}
          onClick={() => game.setPlayingOn(!isPlayingOn)}
        />
      </div>
    </Console>
  );
}
