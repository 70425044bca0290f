import { difference } from 'es-toolkit';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted, listed } from '../../../base/text/words';
import { type Assessment, type Game, GameConsole, useGame } from '../../../viewer/game';
import type { SceneProps } from '../../../viewer/scene';
import { Stage } from '../../../viewer/widgets';
import { type Chain, type LaptopsCase, latestOf } from '../case';
import type { LaptopsTypes } from '../problem';
import { exitFrom, groupOf, shortageOf } from '../shortage';
import { type LaptopsData, type LaptopsOutlook, Routes } from '../trace';
import { cablesDiagram, isDrawnSingly } from './cables';
import type { Item } from './diagram';
import { focusOf, type Situation, useSituation } from './network';
import { Overview } from './overview';
import { LaptopsPicture } from './picture';
import { augmentationSentence, laptopName, laptopTitle } from './words';

export function Try(props: SceneProps<LaptopsTypes>): JSX.Element {
  const { laptopsCase, answer } = props.frame.trace.overview;
  const routes = useMemo(() => new Routes(laptopsCase), [laptopsCase]);
  const game = useLaptopsGame(props);
  const { position, hint, held } = game;
  const { connections, marked } = position;
  const isProving = isBest(props.frame.trace.overview, connections) && answer > 0;
  const hinted = hint?.kind === 'plug' ? hint.changes : undefined;
  // A hint is drawn as if it had been played, so that its whole path shows.
  const drawn = useMemo(() => latestOf([...connections, ...(hinted ?? [])]), [connections, hinted]);
  const situation: Situation = {
    ...useSituation(laptopsCase, drawn),
    move: hinted && { arcs: [], changes: hinted },
    bottleneck: isProving ? new Set(marked) : undefined,
    picked: held,
    isHint: true,
  };
  const isSmall = isDrawnSingly(situation.network);
  const playing = { game, laptopsCase, routes, isProving, isSmall };

  const lit = held === undefined ? marked : [...routes.search(laptopsCase.plugs[held]).keys()];
  return (
    <>
      <Stage>
        {isSmall ? (
          <LaptopsPicture
            diagram={cablesDiagram(situation, focusOf(situation))}
            label="Laptops, adaptors and outlets"
            picks={isProving ? ['laptop', 'type', 'outlet'] : ['laptop', 'outlet']}
            onPick={(item) => pick(playing, item)}
          />
        ) : (
          <Overview
            situation={situation}
            lit={lit.length > 0 ? new Set(lit) : undefined}
            onPick={(item) => pick(playing, item)}
          />
        )}
      </Stage>
      <GameConsole game={game} howTo={howToPlay(playing)} />
    </>
  );
}

function useLaptopsGame(props: SceneProps<LaptopsTypes>): Game<Position, Move> {
  const { trace, position, step } = props.frame;
  const { overview } = trace;
  return useGame<Position, Move>(
    {
      start: { connections: [], marked: [] },
      entry: {
        position: { connections: position, marked: [] },
        moves: step,
        isEnd: step === trace.steps,
      },
      after,
      name: (_, move) => nameOf(overview.laptopsCase, move),
      async assess({ connections, marked }) {
        if (isBest(overview, connections)) return assessProof(overview, marked);
        const pairings = connections.map(({ laptop, outlet }) => ({ laptop, outlet }));
        return assessPlugging(overview.answer, await trace.ask('outlook', pairings));
      },
    },
    props,
  );
}

function isBest(
  { laptopsCase, answer }: LaptopsData['overview'],
  connections: readonly Chain[],
): boolean {
  return laptopsCase.plugs.length - connections.length === answer;
}

/** All that decides what a pick means. */
interface Playing {
  readonly game: Game<Position, Move>;
  readonly laptopsCase: LaptopsCase;
  readonly routes: Routes;
  /** No more laptops can get power, and what is left is to prove it. */
  readonly isProving: boolean;
  /** The types are drawn. */
  readonly isSmall: boolean;
}

function pick(playing: Playing, { kind, index }: Item): void {
  const {
    game,
    laptopsCase: { plugs, outlets },
    routes,
    isProving,
    isSmall,
  } = playing;
  const { connections, marked } = game.position;
  const mark = (types: readonly number[]): void =>
    game.play({ kind: marked.includes(types[0]) ? 'unmark' : 'mark', types });
  if (kind === 'type') return mark([index]);
  // The overview draws no types, so there a cell marks its type with all that this leads to.
  if (isProving && !isSmall)
    return mark([...routes.search((kind === 'laptop' ? plugs : outlets)[index]).keys()]);
  if (kind === 'outlet') return plugInto(playing, index);
  if (connections.some(({ laptop }) => laptop === index))
    return game.play({ kind: 'unplug', laptop: index });
  // No outlet is left for it, so it can only be meant as part of the proof.
  if (isProving) return mark([plugs[index]]);
  game.hold(game.held === index ? undefined : index);
}

function plugInto({ game, laptopsCase, routes }: Playing, outlet: number): void {
  const { names, plugs, outlets } = laptopsCase;
  const { held, position } = game;
  const user = position.connections.find((each) => each.outlet === outlet);
  if (held === undefined) {
    if (user) return game.play({ kind: 'unplug', laptop: user.laptop });
    return game.object(`Outlet ${outlet + 1} is free. Pick a laptop first.`);
  }
  const connection = routes.connect({ laptop: held, outlet });
  if (!connection)
    return game.object(
      `No chain of adaptors turns ${names[plugs[held]]} into ${names[outlets[outlet]]}.`,
    );
  if (user)
    return game.object(
      `Outlet ${outlet + 1} is taken. Unplug ${laptopName(laptopsCase, user.laptop)} first.`,
    );
  game.play({ kind: 'plug', changes: [connection] });
}

function howToPlay({ game: { held }, laptopsCase, isProving, isSmall }: Playing): string {
  const { names, plugs } = laptopsCase;
  if (held !== undefined)
    return `${laptopTitle(laptopsCase, held)} has plug ${names[plugs[held]]}. Now pick an outlet for it.`;
  if (!isProving)
    return 'Pick a laptop, then an outlet: it takes the adaptors that it needs. Pick it again to unplug it.';
  return isSmall
    ? 'Pick a type to mark it.'
    : 'Pick a laptop to mark its type, and all that this leads to.';
}

/** The game: plug in as many laptops as can be, then mark the types that prove it. */

export interface Position {
  readonly connections: readonly Chain[];
  readonly marked: readonly number[];
}

export type Move =
  | { readonly kind: 'plug'; readonly changes: readonly Chain[] }
  | { readonly kind: 'unplug'; readonly laptop: number }
  | { readonly kind: 'mark' | 'unmark'; readonly types: readonly number[] };

export function after({ connections, marked }: Position, move: Move): Position {
  switch (move.kind) {
    case 'plug':
      return { marked, connections: latestOf([...connections, ...move.changes]) };
    case 'unplug':
      return {
        marked: [],
        connections: connections.filter(({ laptop }) => laptop !== move.laptop),
      };
    case 'mark':
      return { connections, marked: [...new Set([...marked, ...move.types])] };
    case 'unmark':
      return { connections, marked: difference(marked, move.types) };
  }
}

export function nameOf(laptopsCase: LaptopsCase, move: Move): string {
  if (move.kind === 'plug') return augmentationSentence(laptopsCase, move);
  if (move.kind === 'unplug') return `unplug ${laptopName(laptopsCase, move.laptop)}`;
  return `${move.kind} ${listed(
    move.types.map((type) => laptopsCase.names[type]),
    'and',
  )}`;
}

function assessPlugging(answer: number, { best, path }: LaptopsOutlook): Assessment<Move> {
  const goal = `The best result, ${answer === 0 ? 'power for all' : `${answer} without power`},`;
  return {
    verdict:
      best === answer
        ? `${goal} is still within reach.`
        : `${goal} is out of reach unless you unplug: from here it is ${best} at best.`,
    isOnCourse: best === answer,
    next: { kind: 'plug', changes: path },
  };
}

/** Any marked set is taken that no adaptor leaves and that is short by the answer. */
function assessProof(
  { laptopsCase, answer, bottleneck, groups }: LaptopsData['overview'],
  marked: readonly number[],
): Assessment<Move> {
  if (answer === 0)
    return {
      verdict: 'Every laptop has power. Nothing does better!',
      isOnCourse: true,
      next: undefined,
    };
  const group = groupOf(laptopsCase, marked);
  const exit = exitFrom(laptopsCase, marked)?.map((type) => laptopsCase.names[type]);
  const holds = `The marked types have ${counted(group.laptops.length, 'laptop')} and ${counted(group.outlets.length, 'outlet')}`;
  if (!exit && shortageOf(group) === answer) {
    const verdict = `Proved! ${holds}, and no adaptor leads out of them, so ${answer} must go without.`;
    return { verdict, isOnCourse: true, next: undefined };
  }

  let verdict = `${holds}, which ${shortageOf(group) > 0 ? `explains only ${shortageOf(group)} of the ${answer}` : 'is no shortage'}.`;
  if (exit) verdict = `${holds}, but the adaptor ${exit[0]} → ${exit[1]} leads out of them.`;
  if (marked.length === 0) {
    verdict = `${answer} without power is the best. Now prove it: mark types that no adaptor leads out of, with ${counted(answer, 'more laptop')} than outlets.`;
  }
  const missing = groups
    .map(({ types }) => difference(types, marked))
    .find(({ length }) => length > 0);
  const next: Move = missing
    ? { kind: 'mark', types: missing }
    : { kind: 'unmark', types: difference(marked, bottleneck) };
  return { verdict, isOnCourse: true, next };
}
