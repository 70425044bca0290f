import { type JSX, render } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { portOf } from '../../base/rpc/browser-ports';
import type { Range } from '../../base/text/lines';
import type { PreviewHost } from '../../viewer/session/host';
import { PreviewSession } from '../../viewer/session/session';
import { mountPicture } from '../../viewer/app';
import type { Desk } from './desk';
import { download, giveOutput } from './files';
import type { Notices } from './notices';
import type { PageDocument } from './page-document';

interface PictureProps {
  readonly desk: Desk;
  readonly notices: Notices;
  /** The picture has gone to another case, mode or step. */
  readonly onMoment: () => void;
  readonly onShowText: (range: Range) => void;
}

/** The same picture as in VS Code, with the same session behind it. */
export function Picture({ desk, notices, onMoment, onShowText }: PictureProps): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [element, input] = [ref.current!, desk.active];
    const { port1, port2 } = new MessageChannel();
    const session = new PreviewSession(portOf(port1), hostOf(input, notices, onShowText));
    const stopListening = desk.changed.listen(() => session.refresh());
    mountPicture(element, {
      port: portOf(port2),
      getState: () => input.state,
      setState(state) {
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
  }, [desk.showing]);
  return <div id="picture" ref={ref} />;
}

function hostOf(
  input: PageDocument,
  notices: Notices,
  showText: (range: Range) => void,
): PreviewHost {
  return {
    name: input.name,
    snapshot: () => input.snapshot,
    retry: () => input.readAgain(),
    async applyEdits(edits) {
      input.applyEdits(edits);
      return true;
    },
    async runInText(command) {
      if (command === 'save') download(input.name, input.text);
      else input[command]();
    },
    // A text area shows no cursor unless it has the focus.
    moveCursorTo: () => {},
    showText: async (range) => showText(range),
    run: (command) => giveOutput(input, command, notices),
    saveSvg: async (svg) => download(`${input.name}.svg`, svg, 'image/svg+xml'),
    withProgress: notices.withProgress,
    showFailure: notices.showFailure,
    logBug: (error) => console.error(error),
  };
}
