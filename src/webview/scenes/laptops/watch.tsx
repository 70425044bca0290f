import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted, grouped } from '../../../core/text/words';
import { isBackward } from '../../../problems/laptops/flow';
import type { LaptopsTypes } from '../../../problems/laptops/types';
import { usePersisted } from '../../hooks/persisted';
import { Button, Switch } from '../../parts/buttons';
import { Stage } from '../../parts/frames';
import type { SceneProps } from '../scene';
import { type Focus, focusOf } from './focus';
import { LaptopsPicture } from './picture';
import { type Situation, useSituation } from './situation';
import { ChainTable } from './table';

type View = 'cables' | 'textbook' | 'table';

const VIEWS: [View, string][] = [
  ['cables', 'Cables'],
  ['textbook', 'Flow network'],
  ['table', 'Table'],
];
const ZOOM_STEP = 1.25;

export function Watch({ frame }: SceneProps<LaptopsTypes>): JSX.Element {
  const [view, setView] = usePersisted<View>('laptops.view', 'cables');
  const [zoom, setZoom] = useState(1);
  const [typed, setTyped] = useState('');
  const search = typed.trim();
  const situation = useSituation(frame, search);
  const focus = focusOf(situation);
  const isTable = view === 'table';

  const tools = (
    <>
      <Switch label="View" options={VIEWS} value={view} onChange={setView} />
      <input
        class="push search"
        type="search"
        aria-label="Find a type"
        placeholder="Find a type"
        aria-invalid={search !== '' && situation.found === undefined}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <span>
        <Button
          look="icon"
          icon="zoom-out"
          label="Zoom out"
          disabled={isTable || zoom < 0.3}
          onClick={() => setZoom(zoom / ZOOM_STEP)}
        />
        <Button
          look="icon"
          icon="zoom-in"
          label="Zoom in"
          disabled={isTable || zoom > 4}
          onClick={() => setZoom(zoom * ZOOM_STEP)}
        />
        <Button
          look="icon"
          icon="screen-full"
          label="Fit to the view"
          disabled={isTable || zoom === 1}
          onClick={() => setZoom(1)}
        />
      </span>
    </>
  );

  return (
    <Stage tools={tools}>
      {!isTable && (
        <LaptopsPicture
          situation={situation}
          focus={focus}
          isTextbook={view === 'textbook'}
          zoom={zoom}
          motion={frame.motion}
        />
      )}
      <p class="remark caption">{caption(situation, focus, view).join(' · ')}</p>
      {(isTable || (view === 'cables' && situation.bottleneck)) && (
        <ChainTable situation={situation} search={search} />
      )}
    </Stage>
  );
}

function caption(
  { network, usage, bottleneck, move }: Situation,
  focus: Focus,
  view: View,
): string[] {
  const { plugs, names } = network.laptopsCase;
  const powered = grouped(usage.ofLaptop.size);
  const part =
    focus.isWhole || view === 'table'
      ? []
      : [`showing ${focus.types.length} of ${counted(names.length, 'type')}`];
  if (view === 'textbook') {
    const key = bottleneck
      ? `minimum cut (✂) ${powered}, around the ringed nodes`
      : 'labels: flow/capacity';
    return [`Flow ${powered}`, key, 'dashed: residual edges', ...part];
  }
  const key: string[] = [];
  if (view === 'cables' && bottleneck?.size) key.push('ringed: the bottleneck');
  if (view === 'cables' && move?.arcs.some(isBackward)) key.push('✕: one use given up');
  return [
    `${powered} of ${grouped(plugs.length)} powered`,
    `${counted(usage.adaptors, 'adaptor')} in use`,
    ...key,
    ...part,
  ];
}
