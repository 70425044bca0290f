import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { counted, grouped } from '../../../base/text/words';
import { isBackward } from '../solve';
import type { LaptopsTypes } from '../problem';
import { usePersisted } from '../../../viewer/hooks/persisted';
import { Button, Check, Switch } from '../../../viewer/parts/buttons';
import { Stage } from '../../../viewer/parts/frames';
import type { SceneProps } from '../../../viewer/scene';
import { cablesDiagram, cablesRoute } from './cables';
import type { Item } from './diagram';
import { type Focus, focusOf, isDrawnWhole } from './focus';
import { useWhyQuestion } from './why-question';
import { GroupList, Overview } from './overview';
import { LaptopsPicture } from './picture';
import { findType, type Situation, useSituation } from './situation';
import { ChainTable } from './table';
import { textbookDiagram, textbookRoute } from './textbook';

type View = 'overview' | 'cables' | 'textbook' | 'table';

const VIEWS: [View, string][] = [
  ['overview', 'Overview'],
  ['cables', 'Cables'],
  ['textbook', 'Flow network'],
  ['table', 'Table'],
];
const ZOOM_STEP = 1.25;

export function Watch({ frame, seek }: SceneProps<LaptopsTypes>): JSX.Element {
  const { trace, position, move, motion } = frame;
  const { laptopsCase, bottleneck, groups } = trace.overview;
  const [chosenView, setView] = usePersisted<View | undefined>('laptops.view', undefined);
  const [zoom, setZoom] = useState(1);
  const [typed, setTyped] = useState('');
  const [isUnpoweredOnly, setUnpoweredOnly] = useState(false);
  const search = typed.trim();
  const why = useWhyQuestion(frame, seek);
  const plugged = useSituation(laptopsCase, position);
  const found = useMemo(() => findType(laptopsCase.names, search), [laptopsCase, search]);

  // Until the user chooses, a large case opens and ends on the whole, and shows each path close up.
  const isWhole = isDrawnWhole(plugged.network);
  const view = chosenView ?? (isWhole || move || search !== '' ? 'cables' : 'overview');
  const reason = isWhole || groups.length === 0 ? bottleneck : groups[0].types;
  // The flow network marks the whole minimum cut, whatever part of it is drawn.
  const ringed = view === 'textbook' ? new Set(bottleneck) : (why.proof ?? new Set(reason));
  const situation: Situation = {
    ...plugged,
    found,
    move: move ?? undefined,
    bottleneck: move === null ? ringed : undefined,
    picked: why.laptop,
  };
  const focus = focusOf({
    ...situation,
    bottleneck: situation.bottleneck && (why.proof ?? new Set(reason)),
  });
  const isDiagram = view === 'cables' || view === 'textbook';
  const listsGroups =
    move === null && groups.length > 0 && (view === 'overview' || (isDiagram && !isWhole));
  const [diagramOf, routeOf] =
    view === 'textbook' ? [textbookDiagram, textbookRoute] : [cablesDiagram, cablesRoute];

  function pick({ kind, index }: Item): void {
    const laptop = kind === 'laptop' ? index : plugged.usage.ofOutlet.get(index)?.laptop;
    if (kind !== 'type' && laptop !== undefined) why.ask({ laptop });
  }

  const tools = (
    <>
      <Switch label="View" options={VIEWS} value={view} onChange={setView} />
      <input
        class="push search"
        type="search"
        aria-label="Find a type"
        placeholder="Find a type"
        aria-invalid={search !== '' && found === undefined && view !== 'table'}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />

      {view === 'table' && (
        <Check label="No power" checked={isUnpoweredOnly} onChange={setUnpoweredOnly} />
      )}
    </>
  );

  return (
    <Stage tools={tools}>
      {view === 'overview' && (
        <Overview
          situation={situation}
          groups={groups}
          lit={found === undefined ? why.proof : new Set([found])}
          onPick={pick}
        />
      )}

      {isDiagram && (
        <LaptopsPicture
          diagram={diagramOf(situation, focus)}
          label={view === 'textbook' ? 'The flow network' : 'Laptops, adaptors and outlets'}
          zoom={zoom}
          motion={motion}
          route={motion?.move ? routeOf(plugged.network, motion.move) : []}
          onPick={pick}
          picks={['laptop']}
        />
      )}
      <div class="legend">
        <p
          class={why.answer ? 'caption why' : 'remark caption'}
          aria-live={why.answer ? 'polite' : 'off'}
        >
          {why.answer ?? caption(situation, focus, view).join(' · ')}
        </p>
        {isDiagram && <Zoom zoom={zoom} onZoom={setZoom} />}
      </div>
      {listsGroups && (
        <GroupList
          situation={situation}
          groups={groups}
          chosen={why.group}
          onChoose={(group) => why.ask({ group })}
        />
      )}
      {(view === 'table' || (view === 'cables' && move === null && !listsGroups)) && (
        <ChainTable
          situation={situation}
          search={search}
          isUnpoweredOnly={view === 'table' && isUnpoweredOnly}
          onPick={(laptop) => why.ask({ laptop })}
        />
      )}
    </Stage>
  );
}

function Zoom({ zoom, onZoom }: { zoom: number; onZoom: (zoom: number) => void }): JSX.Element {
  return (
    <span class="buttons">
      <Button
        look="icon"
        icon="zoom-out"
        label="Zoom out"
        disabled={zoom < 0.3}
        onClick={() => onZoom(zoom / ZOOM_STEP)}
      />
      <Button
        look="icon"
        icon="zoom-in"
        label="Zoom in"
        disabled={zoom > 4}
        onClick={() => onZoom(zoom * ZOOM_STEP)}
      />
      <Button
        look="icon"
        icon="screen-full"
        label="Fit to the view"
        disabled={zoom === 1}
        onClick={() => onZoom(1)}
      />
    </span>
  );
}

function caption(
  { network, usage, bottleneck, move }: Situation,
  focus: Focus,
  view: View,
): string[] {
  const { plugs, names } = network.laptopsCase;
  const powered = grouped(usage.ofLaptop.size);
  const isPart = !focus.isWhole && (view === 'cables' || view === 'textbook');
  const part = isPart ? [`showing ${focus.types.length} of ${counted(names.length, 'type')}`] : [];
  if (view === 'textbook') {
    const key = bottleneck
      ? `minimum cut (✂) ${powered}, around the ringed nodes`
      : 'labels: flow/capacity';
    return [`Flow ${powered}`, key, 'dashed: residual edges', ...part];
  }
  const key: string[] = [];
  if (view === 'cables' && bottleneck?.size)
    key.push(isPart ? 'ringed: the largest shortage' : 'ringed: the bottleneck');
  if (view === 'cables' && move?.arcs.some(isBackward)) key.push('✕: one use given up');
  if (view !== 'cables' && bottleneck?.size) key.push('pick a laptop to see why');
  return [
    `${powered} of ${grouped(plugs.length)} powered`,
    `${counted(usage.adaptors, 'adaptor')} in use`,
    ...key,
    ...part,
  ];
}
