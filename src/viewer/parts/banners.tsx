import type { JSX } from 'preact';
import { counted } from '../../base/text/words';
import type { DocumentState } from '../session/protocol';
import { host } from '../host';
import { Button, Icon, Switch } from './buttons';
import { Words } from './words';

export function ErrorBanner({ document }: { document: DocumentState }): JSX.Element | null {
  const { error, snapshot } = document;
  if (!error) return null;
  return (
    <div class="banner bad" role="alert">
      <Icon name="error" />
      <p>
        <Button
          look="link"
          label={`Line ${error.line}`}
          onClick={() => host.tell('showError', { snapshot })}
        />
        : {error.message}
        {error.others > 0 && ` (${counted(error.others, 'more error')})`}
      </p>
    </div>
  );
}

interface AttemptBannerProps {
  readonly attempt: NonNullable<DocumentState['attempt']>;
  readonly isReplaying: boolean;
  readonly onReplay: (isReplaying: boolean) => void;
}

/** What the program under test did, beside the right answer in the heading. */
export function AttemptBanner({ attempt, isReplaying, onReplay }: AttemptBannerProps): JSX.Element {
  const { author, message, recordedMoves } = attempt;
  return (
    <div class="banner warning" role="note">
      <Icon name="beaker" />
      <p>
        <strong>{author}</strong>: <Words text={message} />
      </p>
      {Boolean(recordedMoves) && (
        <Switch
          label="Whose moves"
          options={[
            [true, 'Its moves'],
            [false, 'Shortest'],
          ]}
          value={isReplaying}
          onChange={onReplay}
        />
      )}
      <Button
        look="icon"
        icon="close"
        label="Dismiss"
        onClick={() => host.tell('dismissAttempt', {})}
      />
    </div>
  );
}
