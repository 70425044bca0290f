// The texts of a run: the source with its current line, the input as far as it is read, and the outputs.
import type { JSX, RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Span } from '../../base/text/span';
import type { RunState } from '../../judge/trace/recording';
import type { Direction } from '../../judge/trace/replay';
import type { Moment, RunOverview } from '../session/run-trace';
import { startShowing } from '../viewport';

/** Scrolls a box, and never the page around it, so that what matches is in view with some of its surroundings. */
export function useInView<Box extends HTMLElement>(
  selector: string,
  key: unknown,
): RefObject<Box | null> {
  const ref = useRef<Box>(null);
  useLayoutEffect(() => {
    const box = ref.current!;
    function reveal(): void {
      const part = box.querySelector(selector)?.getBoundingClientRect();
      if (!part) return;
      const top = part.top - box.getBoundingClientRect().top + box.scrollTop;
      const from = top - part.height;
      const to = top + 2 * part.height;
      box.scrollTop = startShowing(box.scrollTop, box.clientHeight, from, to);
    }
    reveal();
    const observer = new ResizeObserver(reveal);
    observer.observe(box);
    return () => observer.disconnect();
  }, [key]);
  return ref;
}

interface SourceProps {
  readonly overview: RunOverview;
  readonly moment: Moment;
  readonly onVisit: (line: number, direction: Direction) => void;
}

export function Source({
  overview: { source, places },
  moment,
  onVisit,
}: SourceProps): JSX.Element {
  const current = moment.state.call.line;
  const last = moment.before?.call.line;
  const ref = useInView<HTMLDivElement>(current > 0 ? '.current' : '.last', current);
  const lines = useMemo(() => source.trimEnd().split(/\r?\n/), [source]);
  return (
    <div class="source" ref={ref} role="group" aria-label="Source" tabIndex={0}>
      {lines.map((text, at) => {
        const line = at + 1;
        const place = places?.find((each) => each.line === line);
        const look = line === current ? 'current' : line === last && 'last';
        return (
          <div key={line} class={look || undefined} aria-current={line === current && 'step'}>
            <span
              class={place ? 'number place' : 'number'}
              title={place?.message ?? 'Go to the next visit; with Shift, the last'}
              onClick={({ shiftKey }) => onVisit(line, shiftKey ? -1 : 1)}
            >
              {line}
            </span>
            <code>{text}</code>
          </div>
        );
      })}
    </div>
  );
}

export function Streams({
  overview,
  state,
}: {
  overview: RunOverview;
  state: RunState;
}): JSX.Element {
  const { input, output, expected, fault } = overview;
  const bytes = useMemo(() => new TextEncoder().encode(input), [input]);
  const read = new TextDecoder().decode(bytes.subarray(0, state.read)).length;
  return (
    <div class="streams">
      <Stream title="Input read" text={input} done={read} />
      <Stream
        title="Output so far"
        text={output}
        done={state.printed}
        word={fault?.words?.actual}
      />
      {expected !== undefined && (
        <Stream title="Expected" text={expected} word={fault?.words?.expected} />
      )}
    </div>
  );
}

interface StreamProps {
  readonly title: string;
  readonly text: string;
  /** How many of its characters have been read or printed. */
  readonly done?: number;
  readonly word?: Span;
}

function Stream({ title, text, done, word }: StreamProps): JSX.Element {
  const ref = useInView<HTMLPreElement>(done === undefined ? 'mark' : '.cursor', done);
  const between = (from: number, to: number): JSX.Element => {
    const [start, end] = [word?.start ?? to, word?.end ?? to].map((at) =>
      Math.min(to, Math.max(from, at)),
    );
    return (
      <>
        {text.slice(from, start)}
        {start < end && <mark>{text.slice(start, end)}</mark>}
        {text.slice(end, to)}
      </>
    );
  };
  return (
    <figure class={done === undefined ? 'expected' : undefined}>
      <figcaption class="remark">{title}</figcaption>
      <pre ref={ref} tabIndex={0} role="group" aria-label={title}>
        <span class="done">{between(0, done ?? text.length)}</span>
        {done !== undefined && <span class="cursor" />}
        <span class="to-come">{between(done ?? text.length, text.length)}</span>
      </pre>
    </figure>
  );
}
