// What a program made of the input: its verdict, its output, why it is wrong, and what to do next.
import type { JSX } from 'preact';
import { SPACES_LEGEND } from '../base/text/visible';
import { counted } from '../base/text/words';
import { DiagnosisCard } from './diagnosis';
import { host } from './host';
import type { Scene } from './scene';
import { ACTIONS, type Findings, type Outputs } from './session/findings';
import type { DocumentState, FindingsState } from './session/protocol';
import { Button, Icon, Switch, Words } from './widgets';

/** More would not fit on one row of a narrow pane, so the rest are icons. */
const LABELLED_ACTIONS = 2;

interface FindingsProps {
  readonly document: DocumentState;
  readonly findings: FindingsState;
  /** False while the picture shows another input, to which the verdict and the outputs do not belong. */
  readonly showsText: boolean;
  readonly isReplaying: boolean;
  readonly onReplay: (isReplaying: boolean) => void;
  readonly isUnfolded: boolean;
  readonly onUnfold: (isUnfolded: boolean) => void;
  readonly Figure: Scene['Figure'];
}

export function FindingsView(props: FindingsProps): JSX.Element {
  const { document, findings, showsText, isUnfolded, onUnfold, Figure } = props;
  const { author, outputs, diagnosis, places = [], remarks = [] } = findings;
  // A solved input has its output in a list, and the verdict quotes the words that differ.
  const needsOutputs = document.outputLines === undefined || outputs?.showsSpaces;
  return (
    <section class="findings" aria-label="Findings" tabIndex={0}>
      {author !== undefined && <Verdict {...props} />}
      {outputs && showsText && needsOutputs && (
        <OutputsView outputs={outputs} isRight={findings.isRight} />
      )}
      {diagnosis && (
        <DiagnosisCard
          {...{ diagnosis, isUnfolded, onUnfold, Figure }}
          showsEvidence={!places.some(({ message }) => diagnosis.evidence.endsWith(message))}
        />
      )}
      <Places
        places={places}
        areLinks={findings.actions !== undefined && !findings.isProgramEdited}
      />
      {remarks.map((remark) => (
        <p key={remark} class="remark">
          {remark}
        </p>
      ))}
    </section>
  );
}

export function EditedBanner({
  document: { findings, snapshot },
}: {
  document: DocumentState;
}): JSX.Element | null {
  if (!findings?.isProgramEdited) return null;
  const runAgain = (): void => host.tell('act', { snapshot, action: 'runOnInput' });
  return (
    <div class="banner warning" role="note">
      <Icon name="history" />
      <p>
        Your program has changed since this run.{' '}
        <Button look="link" label="Run it again" onClick={runAgain} />
      </p>
    </div>
  );
}

function Verdict({
  document: { snapshot },
  findings,
  showsText,
  isReplaying,
  onReplay,
}: FindingsProps): JSX.Element {
  const { author, message, hasMoves, isRight, actions = [] } = findings;
  return (
    <div class={isRight ? 'banner good' : 'banner warning'} role="note">
      <Icon name="beaker" />
      <p>
        <strong>{author}</strong>:{' '}
        <Words text={showsText ? message : 'This is a larger input than the one in the text.'} />
      </p>
      <Button
        look="icon"
        icon="close"
        label="Dismiss"
        onClick={() => host.tell('dismissFindings', {})}
      />
      <div class="next">
        {hasMoves && (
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
        {actions.map((action, at) => (
          <Button
            key={action}
            look={at < LABELLED_ACTIONS ? 'plain' : 'icon'}
            {...ACTIONS[action]}
            onClick={() => host.tell('act', { snapshot, action })}
          />
        ))}
      </div>
    </div>
  );
}

/** The likeliest place, with the others folded under it. */
function Places({
  places,
  areLinks,
}: {
  places: NonNullable<Findings['places']>;
  areLinks: boolean;
}): JSX.Element {
  const [first, ...others] = places.map(({ message, ...place }, at) => {
    const label = `Line ${place.line}`;
    const show = (): void => host.tell('showPlace', place);
    return (
      <p key={at}>
        {areLinks ? <Button look="link" label={label} onClick={show} /> : label}: {message}
      </p>
    );
  });
  return (
    <>
      {first}
      {others.length > 0 && (
        <details class="remark">
          <summary>{counted(others.length, 'other place')} to look at</summary>
          {others}
        </details>
      )}
    </>
  );
}

function OutputsView({
  outputs: { expected, actual, showsSpaces },
  isRight,
}: {
  outputs: Outputs;
  isRight?: boolean;
}): JSX.Element {
  return (
    <div class="outputs" role="group" aria-label="Outputs">
      {expected !== '' && (
        <figure>
          <figcaption>{actual === undefined ? 'The reference’s answer' : 'Expected'}</figcaption>
          <pre>{expected.trimEnd()}</pre>
        </figure>
      )}
      {actual !== undefined && (
        <figure class={isRight ? undefined : 'wrong'}>
          <figcaption>Actual</figcaption>
          <pre>{actual.trimEnd() || '(nothing)'}</pre>
        </figure>
      )}
      {showsSpaces && <p class="remark">{SPACES_LEGEND}</p>}
    </div>
  );
}
