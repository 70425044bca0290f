import type { ComponentChildren, HTMLAttributes, JSX } from 'preact';
import type { Viewport } from '../hooks/viewport';

interface CanvasProps extends HTMLAttributes<HTMLDivElement> {
  readonly view: Viewport;
  readonly label: string;
  /** The size of the whole drawing, where that may be more than is in view. */
  readonly width?: number;
  readonly height?: number;
  readonly children: ComponentChildren;
}

/** A picture that scrolls over any size but draws only what is in view, in the view's coordinates. */
export function Canvas(props: CanvasProps): JSX.Element {
  const { view, label, width = 0, height = 0, children, ...rest } = props;
  const size = { width: `max(100%, ${width}px)`, height: `max(100%, ${height}px)` };
  return (
    <div class="canvas" ref={view.ref} role="group" aria-label={label} tabIndex={0} {...rest}>
      <div class="extent" style={size}>
        <svg class="picture" role="none" width={view.width} height={view.height}>
          {view.width > 0 && children}
        </svg>
      </div>
    </div>
  );
}
