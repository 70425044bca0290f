import type { JSX } from 'preact';
import type { Diagnosis, Reading } from '../../problems/common/judging/diagnosis';
import type { Figure } from '../../problems/common/judging/figure';
import { GrowthPlot } from './growth-plot';
import { Jumps } from './jumps';
import { Towers } from './towers';
import { Wiring } from './wiring';
import './diagnosis.css';

/** Why the program under test is wrong. It folds down to its one sentence. */
export function DiagnosisCard({ diagnosis }: { diagnosis: Diagnosis }): JSX.Element {
  const { message, evidence, rule, contrast, growth } = diagnosis;
  return (
    <section class="diagnosis" aria-label="Diagnosis" tabIndex={0}>
      <details open>
        <summary>{message}</summary>
        {rule !== undefined && (
          <p>
            <strong>The rule:</strong> {rule}
          </p>
        )}
        {contrast && (
          <div class="contrast">
            <Side title="Your program believes" look="believed" reading={contrast.believed} />
            <Side title="What is true" look="true" reading={contrast.truth} />
          </div>
        )}
        {growth && <GrowthPlot growth={growth} />}
        <p class="remark">{evidence}</p>
      </details>
    </section>
  );
}

interface SideProps {
  readonly title: string;
  readonly look: 'believed' | 'true';
  readonly reading: Reading;
}

function Side({ title, look, reading }: SideProps): JSX.Element {
  return (
    <figure class={look}>
      <figcaption>
        <strong>{title}</strong>
        <span>{reading.caption}</span>
      </figcaption>
      <Drawing figure={reading.figure} />
    </figure>
  );
}

function Drawing({ figure }: { figure: Figure }): JSX.Element {
  switch (figure.kind) {
    case 'jumps':
      return <Jumps figure={figure} />;
    case 'wiring':
      return <Wiring figure={figure} />;
    case 'towers':
      return <Towers figure={figure} />;
  }
}
