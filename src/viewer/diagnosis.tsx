import { scaleLog } from 'd3-scale';
import type { JSX } from 'preact';
import { times } from '../base/lists';
import { counted, grouped } from '../base/text/words';
import type { Diagnosis, Growth, Interpretation, Timing } from '../judge/results';
import { durationOf } from '../judge/wording';
import type { Scene } from './scene';

interface CardProps {
  readonly diagnosis: Diagnosis;
  /** False where the evidence is a place, which is listed after the card. */
  readonly showsEvidence: boolean;
  readonly isUnfolded: boolean;
  readonly onUnfold: (isUnfolded: boolean) => void;
  readonly Figure: Scene['Figure'];
}

/** Why the program under test is wrong. It folds down to its one sentence. */
export function DiagnosisCard(props: CardProps): JSX.Element {
  const { diagnosis, showsEvidence, isUnfolded, onUnfold, Figure } = props;
  const { message, evidence, rule, contrast, growth } = diagnosis;
  if (!showsEvidence && !(rule ?? contrast ?? growth)) {
    return (
      <section class="diagnosis" aria-label="Diagnosis">
        <strong>{message}</strong>
      </section>
    );
  }
  return (
    <section class="diagnosis" aria-label="Diagnosis">
      <details open={isUnfolded} onToggle={({ currentTarget }) => onUnfold(currentTarget.open)}>
        <summary>{message}</summary>
        {rule !== undefined && (
          <p>
            <strong>The rule:</strong> {rule}
          </p>
        )}
        <DiagnosisFigures diagnosis={diagnosis} author="Your program" Figure={Figure} />
        {showsEvidence && <p class="remark">{evidence}</p>}
      </details>
    </section>
  );
}

/** What a program believes beside what is true, or how its time grows. */
export function DiagnosisFigures(props: {
  diagnosis: Diagnosis;
  author: string;
  Figure: Scene['Figure'];
}): JSX.Element | null {
  const { diagnosis, author, Figure } = props;
  const { contrast, growth } = diagnosis;
  if (!contrast && !growth) return null;
  return (
    <div class="figures">
      {contrast && (
        <div class="contrast">
          <Side
            title={`${author} believes`}
            look="believed"
            side={contrast.believed}
            Figure={Figure}
          />
          <Side title="What is true" look="true" side={contrast.truth} Figure={Figure} />
        </div>
      )}
      {growth && <GrowthPlot growth={growth} />}
    </div>
  );
}

interface SideProps {
  readonly title: string;
  readonly look: 'believed' | 'true';
  readonly side: Interpretation;
  readonly Figure: Scene['Figure'];
}

export function Side({ title, look, side, Figure }: SideProps): JSX.Element {
  return (
    <figure class={look}>
      <figcaption>
        <strong>{title}</strong>
        <span>{side.caption}</span>
      </figcaption>
      {Figure && <Figure figure={side.figure as never} />}
    </figure>
  );
}

const WIDTH = 340;
const HEIGHT = 180;
const MARGIN = { left: 62, right: 30, top: 20, bottom: 36 };
const SHORTEST_SECONDS = 0.01;
/** An estimate of more than this many times the limit leaves the plot by its top. */
const HEADROOM = 1000;

/** Both scales are logarithmic, so a power of the size is a straight line. */
function GrowthPlot({ growth }: { growth: Growth }): JSX.Element {
  const { noun, timings, estimate, limitSeconds } = growth;
  const last = timings[timings.length - 1];
  const end = estimate ?? last;
  const longest = Math.min(Math.max(end.seconds, 2 * limitSeconds), HEADROOM * limitSeconds);
  const xOf = scaleLog([timings[0].size, end.size], [MARGIN.left + 8, WIDTH - MARGIN.right]).clamp(
    true,
  );
  const yOf = scaleLog([SHORTEST_SECONDS, longest], [HEIGHT - MARGIN.bottom, MARGIN.top]).clamp(
    true,
  );
  const pointOf = ({ size, seconds }: Timing): string => `${xOf(size)} ${yOf(seconds)}`;
  const sizes = [timings[0].size, ...powersOfTen(timings[0].size * 2, end.size / 2), end.size];
  const told = timings.map(
    ({ size, seconds }) => `${counted(size, noun)}: ${seconds.toFixed(2)} s`,
  );

  return (
    <svg
      class="growth"
      style={{ '--width': WIDTH }}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`Time by size. ${told.join('; ')}`}
    >
      <GrowthAxes {...{ noun, sizes, longest, xOf, yOf }} />
      <path class="limit" d={levelAt(yOf(limitSeconds))} />
      <text class="start limit" x={MARGIN.left + 4} y={yOf(limitSeconds) - 4}>
        time limit
      </text>
      <path class="measured" d={`M${timings.map(pointOf).join('L')}`} />
      {timings.map(({ size, seconds }, at) => (
        <circle key={size} class="full" cx={xOf(size)} cy={yOf(seconds)} r={3}>
          <title>{told[at]}</title>
        </circle>
      ))}
      {estimate && (
        <g class="estimate">
          <path d={`M${pointOf(last)}L${pointOf(estimate)}`} />
          <circle cx={xOf(estimate.size)} cy={yOf(estimate.seconds)} r={4} />
          <text class="end" x={xOf(estimate.size) - 8} y={yOf(estimate.seconds) - 6}>
            {durationOf(estimate.seconds)}
          </text>
        </g>
      )}
    </svg>
  );
}

interface AxesProps {
  noun: string;
  sizes: readonly number[];
  longest: number;
  xOf: (size: number) => number;
  yOf: (seconds: number) => number;
}

function GrowthAxes({ noun, sizes, longest, xOf, yOf }: AxesProps): JSX.Element {
  return (
    <>
      {powersOfTen(SHORTEST_SECONDS, longest).map((seconds) => (
        <g key={seconds}>
          <path class="grid" d={levelAt(yOf(seconds))} />
          <text class="end" x={MARGIN.left - 5} y={yOf(seconds) + 3}>
            {seconds < 1 ? seconds : grouped(seconds)} s
          </text>
        </g>
      ))}
      {sizes.map((size) => (
        <text key={size} x={xOf(size)} y={HEIGHT - MARGIN.bottom + 16}>
          {grouped(size)}
        </text>
      ))}
      <text x={(MARGIN.left + WIDTH) / 2} y={HEIGHT - 3}>
        {noun}s
      </text>
    </>
  );
}

function levelAt(y: number): string {
  return `M${MARGIN.left} ${y}H${WIDTH - MARGIN.right}`;
}

function powersOfTen(least: number, most: number): number[] {
  const first = Math.ceil(Math.log10(least));
  const count = Math.max(0, Math.floor(Math.log10(most)) - first + 1);
  return times(count, (at) => Number(`1e${first + at}`));
}
