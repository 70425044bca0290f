// The scenes of any assignment: its input as charts, and the shrinking of a failing one.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Span } from '../../base/text/span';
import { grouped } from '../../base/text/words';
import type { Series } from '../../format/charts';
import type { ChartedInput, ComparedInput } from '../../judge/assignment/picture';
import { CHARTS } from '../../language/charted-snapshot';
import type { ProblemTypes, TraceTypes } from '../../problems/common/definition';
import { Canvas } from '../canvas';
import { host, usePersisted } from '../host';
import { defineScene, type SceneProps } from '../scene';
import type { ChartChoices, DocumentState } from '../session/protocol';
import type { ShrinkingTypes } from '../session/recordings';
import { isTouchScreen, useCanvasViewport } from '../viewport';
import { Stage } from '../widgets';
import { caseOf, CHART_NAMES, chartOf, drawInputs } from './charts';
import './charts.css';

type Playing<Types extends TraceTypes> = ProblemTypes & { traces: { solution: Types } };
type InputTypes = Playing<TraceTypes & { readonly overview: ChartedInput }>;

export const inputScene = defineScene<InputTypes>(
  { id: CHARTS },
  {
    label: 'Input',
    hasLists: false,
    advance: (position) => position,
    opening: summaryOf,
    sentence: (_, input) => summaryOf(input),
    Watch: ({ frame: { trace }, document, selection }: SceneProps<InputTypes>) => {
      const inputs = useMemo(() => [trace.overview], [trace]);
      return <Charts {...{ inputs, document, selection }} caseIndex={trace.id.index} isText />;
    },
  },
);

export const shrinkingScene = defineScene<Playing<ShrinkingTypes>>(
  { id: 'shrinking' },
  {
    hasLists: false,
    advance: (_, stage) => stage,
    opening: ({ opening }) => opening,
    sentence: ({ sentence }) => sentence,
    showsText: ({ step, trace }) => step >= trace.overview.smallest,
    pace: 1.5,
    Watch: ({
      frame: { trace, position, step },
      document,
      selection,
    }: SceneProps<Playing<ShrinkingTypes>>) => (
      <Charts
        {...{ document, selection }}
        inputs={position.inputs}
        caseIndex={trace.id.index}
        isText={step >= trace.overview.smallest}
      />
    ),
  },
);

function summaryOf({ size, cases, caseCount, error }: ChartedInput): string {
  if (error) return `${size}. What follows the error is not drawn`;
  if (caseCount <= cases.length) return size;
  return `${size}. The first ${cases.length} of its ${grouped(caseCount)} cases are drawn`;
}

interface ChartsProps {
  readonly inputs: readonly ComparedInput[];
  readonly caseIndex: number;
  readonly document: DocumentState;
  readonly selection: Span | undefined;
  /** The first input is the document's text, so its parts can be picked. */
  readonly isText: boolean;
}

function Charts({ inputs, caseIndex, document, selection, isText }: ChartsProps): JSX.Element {
  const view = useCanvasViewport();
  const [chosen, setChosen] = usePersisted<ChartChoices | undefined>(`${CHARTS}.kinds`, undefined);
  const choices = useMemo(() => ({ ...document.chartChoices, ...chosen }), [document, chosen]);
  const drawn = useMemo(
    // Before the view is measured, a layout would only be thrown away.
    () =>
      drawInputs(view.width > 0 ? inputs : [], {
        room: view,
        caseIndex,
        choices,
        isOwn: isText,
        selection: isText ? selection : undefined,
      }),
    [inputs, view.width, view.height, caseIndex, choices, selection],
  );

  function choose(id: string, kind: string): void {
    setChosen({ ...chosen, [id]: kind });
    host.tell('chooseCharts', { ...choices, [id]: kind });
  }

  function onClick({ target }: MouseEvent): void {
    const span = (target as Element).closest<SVGElement>('[data-span]')?.dataset.span;
    if (!span) return;
    const [start, end] = span.split(' ').map(Number);
    host.tell('selectText', { snapshot: document.snapshot, start, end });
  }

  const series =
    caseOf(inputs[0], caseIndex)?.series.filter(({ charts }) => charts.length > 1) ?? [];
  const hint = (
    <span class="pointing-hint">{isTouchScreen() ? 'Tap' : 'Click'} a part to select it</span>
  );
  return (
    <Stage
      tools={
        series.length > 0 && <ChartChooser series={series} choices={choices} onChoose={choose} />
      }
    >
      <Canvas
        view={view}
        label="The input"
        drawing={drawn}
        wantsRoom={drawn.height > view.height / view.leastScale}
        follows={drawn.selected.slice(0, 1)}
        caption={isText && <span class="one-line">{drawn.selected.at(0)?.title ?? hint}</span>}
        onClick={onClick}
      >
        {drawn.element}
      </Canvas>
    </Stage>
  );
}

interface ChooserProps {
  readonly series: readonly Series[];
  readonly choices: ChartChoices;
  readonly onChoose: (id: string, kind: string) => void;
}

function ChartChooser({ series, choices, onChoose }: ChooserProps): JSX.Element {
  function nameOf({ id, name }: Series, at: number): string {
    const isShared = series.some((other) => other.id !== id && other.name === name);
    return isShared ? `list ${at + 1}` : name || 'the list';
  }
  return (
    <>
      {series.map((each, at) => (
        <label key={each.id} class="go-to">
          Draw {nameOf(each, at)} as
          <select
            value={chartOf(each, choices).kind}
            onChange={({ currentTarget }) => onChoose(each.id, currentTarget.value)}
          >
            {each.charts.map(({ kind }) => (
              <option key={kind} value={kind}>
                {CHART_NAMES[kind]}
              </option>
            ))}
          </select>
        </label>
      ))}
    </>
  );
}
