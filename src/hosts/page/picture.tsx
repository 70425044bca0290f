// The same picture as in VS Code, with the same session behind it. The page is its host.
import { type JSX, render } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { portOf } from '../../base/rpc/worker-client';
import type { Range } from '../../base/text/lines';
import type { Span } from '../../base/text/span';
import { mountPicture } from '../../viewer/app';
import type { PreviewHost } from '../../viewer/session/protocol';
import { PreviewSession } from '../../viewer/session/session';
import type { PageDocument } from './document';
import type { PageDocuments } from './documents';
import { download, giveOutput, type Notices } from './notices';

interface PictureProps {
  readonly documents: PageDocuments;
  readonly notices: Notices;
  /** The selection in the text. */
  readonly cursor: Span | undefined;
  /** The picture has gone to another case, mode or step. */
  readonly onMoment: () => void;
  readonly showText: (range: Range) => void;
  readonly selectText: (span: Span) => void;
}

export function Picture(props: PictureProps): JSX.Element {
  const { documents, cursor, onMoment } = props;
  const ref = useRef<HTMLDivElement>(null);
  const latest = useRef<PreviewSession | undefined>(undefined);
  useLayoutEffect(() => {
    const element = ref.current!;
    const { active: input, showing } = documents;
    const { port1, port2 } = new MessageChannel();
    const session = (latest.current = new PreviewSession(portOf(port1), hostOf(input, props)));
    if (!input.state) session.show({ caseIndex: input.findings?.caseIndex });
    const stopListening = documents.changed.listen(() => session.refresh());
    mountPicture(element, {
      port: portOf(port2),
      getState: () => input.state,
      setState(state) {
        // Until it is taken down, this picture must not write over the state that a link has just set.
        if (documents.showing !== showing) return;
        input.state = state;
        onMoment();
      },
    });
    return () => {
      render(null, element);
      stopListening();
      session.dispose();
      port1.close();
    };
  }, [documents.showing]);
  useLayoutEffect(() => cursor && latest.current?.mark(cursor), [cursor]);
  return <div id="picture" ref={ref} />;
}

function hostOf(input: PageDocument, { notices, showText, selectText }: PictureProps): PreviewHost {
  return {
    name: input.name,
    snapshot: () => input.snapshot,
    findings: () => input.findings,
    dismissFindings: () => input.dismissFindings(),
    chartChoices: () => input.original?.chartChoices,
    retry: () => input.readAgain(),
    async applyEdits(edits) {
      input.applyEdits(edits);
      return true;
    },
    async runInText(command) {
      if (command === 'save') input.download();
      else input[command]();
    },
    // A text area shows no cursor unless it has the focus.
    moveCursorTo: () => {},
    showText: async (range) => showText(range),
    selectText,
    async run(command) {
      if (command === 'copyOutput' || command === 'saveOutput')
        await giveOutput(input, command, notices);
    },
    saveSvg: async (svg) => download(`${input.fileName}.svg`, svg, 'image/svg+xml'),
    withProgress: notices.withProgress,
    showFailure: notices.showFailure,
    logBug: (error) => console.error(error),
  };
}
