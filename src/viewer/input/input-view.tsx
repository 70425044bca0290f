// The picture of an assignment's input: its charts, what a program made of it, and the steps of its shrinking.
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Span } from '../../base/text/span';
import { grouped } from '../../base/text/words';
import type { InputPicture, PictureFrame } from '../../judge/assignment/picture';
import { Canvas } from '../canvas';
import { DiagnosisCard } from '../diagnosis';
import { pictureAsSvg } from '../export-svg';
import { clamp } from '../numbers';
import { Controls, type Playback } from '../player/controls';
import { stepMilliseconds } from '../player/player';
import { isTouchScreen, useCanvasViewport } from '../viewport';
import { Button, Console, Icon, Stage } from '../widgets';
import { CHART_NAMES, type ChartChoices, chartOf, drawInputs } from './charts';
import './charts.css';
import './input-view.css';

/** A frame is a whole input, so it is shown this many times longer than a move. */
const PACE = 1.5;

export interface InputViewProps {
  readonly picture: InputPicture;
  readonly choices: ChartChoices;
  /** In the input's text. */
  readonly selection?: Span;
  readonly onChoose: (choices: ChartChoices) => void;
  readonly onSelect: (span: Span) => void;
  readonly onExportSvg: (svg: string) => void;
  readonly onExportPage?: () => void;
  /** Present where programs can run. */
  readonly onDebug?: () => void;
}

export function InputView(props: InputViewProps): JSX.Element {
  const { picture, choices, selection, onChoose, onExportPage, onDebug } = props;
  const { frames, ownFrame, outputs, message, remark, diagnosis } = picture;
  const player = usePlayback(picture);
  const step = Number(player.step);
  const frame = frames[step];
  const isOwn = step >= ownFrame;
  const [{ cases, caseCount, error }] = frame.inputs;
  const [wantedCase, setCase] = useState(0);
  const caseIndex = clamp(wantedCase, 0, cases.length - 1);
  useLayoutEffect(() => {
    const index = cases.findIndex(
      ({ start, end }) => selection && selection.start >= start && selection.start < end,
    );
    if (isOwn && index >= 0) setCase(index);
  }, [selection]);

  const series = cases[caseIndex].series.filter(({ charts }) => charts.length > 1);
  const tools = (cases.length > 1 || series.length > 0) && (
    <>
      {cases.length > 1 && (
        <select
          aria-label="Case"
          value={caseIndex}
          onChange={({ currentTarget }) => setCase(currentTarget.selectedIndex)}
        >
          {cases.map((_, at) => (
            <option key={at} value={at}>{`Case ${at + 1} of ${grouped(caseCount)}`}</option>
          ))}
          {caseCount > cases.length && <option disabled>The rest are not drawn</option>}
        </select>
      )}
      {series.map((each, at) => (
        <label key={each.id} class="go-to">
          Draw{' '}
          {series.some(({ id, name }) => id !== each.id && name === each.name)
            ? `list ${at + 1}`
            : each.name || 'the list'}{' '}
          as
          <select
            value={chartOf(each, choices).kind}
            onChange={({ currentTarget }) =>
              onChoose({ ...choices, [each.id]: currentTarget.value })
            }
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

  return (
    <div class="workspace input">
      <main>
        <div class="heading">
          <div class="titles">
            <p class="remark">{picture.title}</p>
            <h1>{picture.heading}</h1>
          </div>
          <div class="actions">
            {onDebug && <Button icon="debug-alt" label="Debug on this input" onClick={onDebug} />}
            <Button
              look="icon"
              icon="export"
              label="Export as SVG"
              onClick={() => props.onExportSvg(pictureAsSvg(frame.sentence)!)}
            />
            {onExportPage && (
              <Button look="icon" icon="globe" label="Export as web page" onClick={onExportPage} />
            )}
          </div>
        </div>
        {error && (
          <div class="banner bad" role="alert">
            <Icon name="error" />
            <p>{error} What follows it is not drawn.</p>
          </div>
        )}
        {remark && (
          <div class="banner warning" role="note">
            <Icon name="warning" />
            <p>{remark}</p>
          </div>
        )}
        {diagnosis && <DiagnosisCard diagnosis={diagnosis} Figure={undefined} />}
        <Stage tools={tools}>
          <div class="input-and-outputs">
            <div class="drawing">
              <Charts
                frame={frame}
                caseIndex={caseIndex}
                choices={choices}
                selection={isOwn ? selection : undefined}
                onSelect={isOwn ? props.onSelect : undefined}
              />
            </div>
            {outputs.length > 0 && (
              <section class="outputs" aria-label="Outputs" tabIndex={0}>
                {outputs.map(({ title, text, isWrong }) => (
                  <figure key={title} class={isWrong ? 'wrong' : 'right'}>
                    <figcaption>{title}</figcaption>
                    <pre>{text.trimEnd()}</pre>
                  </figure>
                ))}
                {message && (
                  <p class="remark">
                    {step === ownFrame ? message : `On the smallest failing input: ${message}`}
                  </p>
                )}
              </section>
            )}
          </div>
        </Stage>
        <Console sentence={frame.sentence} isQuiet={player.isPlaying}>
          {frames.length > 1 && <Controls player={player} />}
        </Console>
      </main>
    </div>
  );
}

interface ChartsProps extends Pick<InputViewProps, 'choices' | 'selection'> {
  readonly frame: PictureFrame;
  readonly caseIndex: number;
  /** Absent for an input that is not the user's text. */
  readonly onSelect?: (span: Span) => void;
}

function Charts({ frame, caseIndex, choices, selection, onSelect }: ChartsProps): JSX.Element {
  const view = useCanvasViewport();
  const drawn = useMemo(
    () =>
      drawInputs(frame.inputs, { room: view, caseIndex, choices, selection, isOwn: !!onSelect }),
    [frame, view.width, view.height, caseIndex, choices, selection],
  );
  function onClick({ target }: MouseEvent): void {
    const span = (target as Element).closest<SVGElement>('[data-span]')?.dataset.span;
    const [start, end] = span?.split(' ').map(Number) ?? [];
    if (span) onSelect?.({ start, end });
  }
  return (
    <Canvas
      view={view}
      label="The input"
      drawing={drawn}
      follows={drawn.selected.slice(0, 1)}
      caption={
        onSelect &&
        (drawn.selected.at(0)?.title ?? (
          <span class="pointing-hint">{isTouchScreen() ? 'Tap' : 'Click'} a part to select it</span>
        ))
      }
      onClick={onClick}
    >
      {drawn.element}
    </Canvas>
  );
}

/** It opens on the input itself. */
function usePlayback({ frames, ownFrame }: InputPicture): Playback {
  const last = frames.length - 1;
  const [place, setPlace] = useState({ frames, step: ownFrame, isPlaying: false });
  const [speed, setSpeed] = useState(1);
  const step = place.frames === frames ? place.step : ownFrame;
  const isPlaying = place.frames === frames && place.isPlaying && step < last;
  const go = (to: number, isPlaying = false): void =>
    setPlace({ frames, step: clamp(to, 0, last), isPlaying });
  useLayoutEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => go(step + 1, true), PACE * stepMilliseconds(speed));
    return () => clearTimeout(timer);
  }, [isPlaying, step, speed]);
  return {
    step: BigInt(step),
    steps: BigInt(last),
    speed,
    setSpeed,
    isPlaying,
    seek: (to) => go(Number(to)),
    stepBack: () => go(step - 1),
    stepForward: () => go(step + 1),
    // From the input itself, what there is to play is the way to it.
    setPlaying: (plays) => go(plays && step >= ownFrame ? 0 : step, plays),
  };
}
