import type { JSX } from 'preact';
import type { Diagnosis, Interpretation } from '../../judge/results';
import type { Scene } from '../scene';
import { GrowthPlot } from './growth-plot';
import './diagnosis.css';

/** Why the program under test is wrong. It folds down to its one sentence. */
export function DiagnosisCard({
  diagnosis,
  Figure,
}: {
  diagnosis: Diagnosis;
  Figure: Scene['Figure'];
}): JSX.Element {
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
            <Side
              title="Your program believes"
              look="believed"
              side={contrast.believed}
              Figure={Figure}
            />
            <Side title="What is true" look="true" side={contrast.truth} Figure={Figure} />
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
  readonly side: Interpretation;
  readonly Figure: Scene['Figure'];
}

function Side({ title, look, side, Figure }: SideProps): JSX.Element {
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
