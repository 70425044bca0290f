import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Connection, latestOf } from '../case';
import { Routes } from '../trace';
import type { LaptopsTypes } from '../problem';
import { useGame } from '../../../viewer/game/game';
import { GameConsole } from '../../../viewer/game/game-console';
import { Stage } from '../../../viewer/parts/frames';
import type { SceneProps } from '../../../viewer/scene';
import { cablesDiagram, isDrawnSingly } from './cables';
import type { Item } from './diagram';
import { focusOf } from './focus';
import { Overview } from './overview';
import { LaptopsPicture } from './picture';
import { after, assessPlugging, assessProof, type Move, nameOf, type Position } from './rules';
import { type Situation, useSituation } from './situation';
import { laptopName, laptopTitle } from './words';

export function Try(props: SceneProps<LaptopsTypes>): JSX.Element {
  const { trace, position: entry, step } = props.frame;
  const { laptopsCase, answer } = trace.overview;
  const { names, plugs, outlets } = laptopsCase;
  const routes = useMemo(() => new Routes(laptopsCase), [laptopsCase]);
  const isBest = (connections: readonly Connection[]): boolean =>
    plugs.length - connections.length === answer;
  const game = useGame<Position, Move>(
    {
      start: { connections: [], marked: [] },
      entry: {
        position: { connections: entry, marked: [] },
        moves: step,
        isEnd: step === trace.steps,
      },
      after,
      name: (_, move) => nameOf(laptopsCase, move),
      async assess({ connections, marked }) {
        if (isBest(connections)) return assessProof(trace.overview, marked);
        const pairings = connections.map(({ laptop, outlet }) => ({ laptop, outlet }));
        return assessPlugging(answer, await trace.ask('outlook', pairings));
      },
    },
    props,
  );
  const { position, hint, held } = game;
  const { connections, marked } = position;
  const isProving = isBest(connections) && answer > 0;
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

  function mark(types: readonly number[]): void {
    game.play({ kind: marked.includes(types[0]) ? 'unmark' : 'mark', types });
  }

  function plugInto(outlet: number): void {
    const user = connections.find((each) => each.outlet === outlet);
    if (held === undefined) {
      if (user) return game.play({ kind: 'unplug', laptop: user.laptop });
      return game.object(`Outlet ${outlet + 1} is free. Pick a laptop first.`);
    }
    const connection = routes.connect({ laptop: held, outlet });
    if (!connection) {
      game.object(
        `No chain of adaptors turns ${names[plugs[held]]} into ${names[outlets[outlet]]}.`,
      );
    } else if (user) {
      game.object(
        `Outlet ${outlet + 1} is taken. Unplug ${laptopName(laptopsCase, user.laptop)} first.`,
      );
    } else game.play({ kind: 'plug', changes: [connection] });
  }

  function pick({ kind, index }: Item): void {
    if (kind === 'type') return mark([index]);
    // The overview draws no types, so there a cell marks its type with all that this leads to.
    if (isProving && !isSmall)
      return mark([...routes.search((kind === 'laptop' ? plugs : outlets)[index]).keys()]);
    if (kind === 'outlet') return plugInto(index);
    if (connections.some(({ laptop }) => laptop === index))
      game.play({ kind: 'unplug', laptop: index });
    // No outlet is left for it, so it can only be meant as part of the proof.
    else if (isProving) mark([plugs[index]]);
    else game.hold(held === index ? undefined : index);
  }

  const lit = held === undefined ? marked : [...routes.search(plugs[held]).keys()];
  let howTo =
    'Pick a laptop, then an outlet: it takes the adaptors that it needs. Pick it again to unplug it.';
  if (held !== undefined)
    howTo = `${laptopTitle(laptopsCase, held)} has plug ${names[plugs[held]]}. Now pick an outlet for it.`;
  else if (isProving)
    howTo = isSmall
      ? 'Pick a type to mark it.'
      : 'Pick a laptop to mark its type, and all that this leads to.';
  return (
    <>
      <Stage>
        {isSmall ? (
          <LaptopsPicture
            diagram={cablesDiagram(situation, focusOf(situation))}
            label="Laptops, adaptors and outlets"
            picks={isProving ? ['laptop', 'type', 'outlet'] : ['laptop', 'outlet']}
            onPick={pick}
          />
        ) : (
          <Overview
            situation={situation}
            lit={lit.length > 0 ? new Set(lit) : undefined}
            onPick={pick}
          />
        )}
      </Stage>
      <GameConsole game={game} howTo={howTo} />
    </>
  );
}
