import type { JSX } from 'preact';
import type { MethodOverview } from '../../core/method';

interface PseudocodeProps {
  readonly method: MethodOverview;
  readonly current: string | undefined;
}

export function Pseudocode({ method, current }: PseudocodeProps): JSX.Element {
  return (
    <section class="pseudocode" aria-label="Pseudocode">
      <h2>{method.name}</h2>
      <ol>
        {method.pseudocode.map(({ id, indent, text }) => (
          <li key={id} style={{ '--indent': indent }} aria-current={id === current && 'step'}>
            {text}
          </li>
        ))}
      </ol>
    </section>
  );
}
