import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { MethodOverview } from '../../problems/common/learn';
import { useViewport } from '../hooks/viewport';

/** In pixels: about a line, above and below. */
const CONTEXT = 20;

interface PseudocodeProps {
  readonly method: MethodOverview;
  readonly current: string | undefined;
}

/** Where it has too little room, it scrolls to the current line. */
export function Pseudocode({ method, current }: PseudocodeProps): JSX.Element {
  const view = useViewport();
  useLayoutEffect(() => {
    const line = view.ref.current?.querySelector<HTMLElement>('[aria-current=step]');
    const top = line?.offsetTop ?? 0;
    view.reveal({ top: top - CONTEXT, bottom: top + (line?.offsetHeight ?? 0) + CONTEXT });
  }, [current, view.height]);
  return (
    <div class="pseudocode" ref={view.ref} role="region" aria-label="Pseudocode" tabIndex={0}>
      <h2>{method.name}</h2>
      <ol>
        {method.pseudocode.map(({ id, indent, text }) => (
          <li key={id} style={{ '--indent': indent }} aria-current={id === current && 'step'}>
            {text}
          </li>
        ))}
      </ol>
    </div>
  );
}
