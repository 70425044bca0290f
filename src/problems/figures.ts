import type { ComponentType } from 'preact';
import { infoOf } from './catalog';

/** Draws a case outside a browser, where the bundler gives a style sheet as its text. */
export function figureOf(id: string): { Figure: ComponentType<{ figure: never }>; style: string } {
  return {
    Figure: require(`./${infoOf(id).id}/view/figure.tsx`).Figure,
    style: require(`./${infoOf(id).id}/view/figure.css`),
  };
}
