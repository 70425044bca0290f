import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Choice, MethodOverview, MethodTypes, Prediction } from '../problems/common/learn';
import type { Memory } from './host';
import { useGameShortcuts, useKeys } from './keys';
import { Controls } from './player/controls';
import type { Frame, Player } from './player/player';
import type { LearnSettings } from './saved-state';
import type { Lesson } from './scene';
import { useUncut, useViewport } from './viewport';
import { Button, Check, Console, Stage } from './widgets';
import './styles/learn.css';

interface LearnViewProps {
  readonly lesson: Lesson;
  readonly frame: Frame<MethodTypes>;
  readonly player: Player;
  readonly memory: Memory;
  readonly settings: LearnSettings;
  readonly onSettings: (settings: LearnSettings) => void;
}

/** The textbook method, a line of pseudocode a step. */
export function LearnView(props: LearnViewProps): JSX.Element {
  const { lesson, frame, player, memory, settings, onSettings } = props;
  const { Picture, Data, Tools, part } = lesson;
  const { trace, step, move, next } = frame;
  const { tooLarge, opening } = trace.overview;
  // A later step was reached in the example, here or by whoever made the link.
  const [wantsExample, setWantsExample] = useState(tooLarge !== undefined && step > 0n);
  const quiz = useQuiz(frame, memory);
  useGameShortcuts(settings.predicts ? { undo: player.stepBack, redo: player.stepForward } : {});

  const partSwitch = part && (
    <Check
      label={part.label}
      checked={settings.hasPart}
      onChange={(hasPart) => onSettings({ ...settings, hasPart })}
    />
  );
  if (tooLarge && !wantsExample)
    return (
      <Stage tools={partSwitch}>
        <ExampleOffer why={tooLarge} onAccept={() => setWantsExample(true)} />
      </Stage>
    );

  const prediction = player.isHeld ? next?.prediction : undefined;
  function answer(choice?: Choice): void {
    if (choice) quiz.answer(choice);
    player.seek(step + 1n);
  }
  const lessonProps = { frame, seek: player.seek };
  return (
    <>
      <Stage>
        <div class="lesson">
          <div class="tools">
            <PredictSwitch {...{ settings, onSettings, quiz }} />
            {partSwitch}
            {Tools && <Tools {...lessonProps} />}
          </div>
          <div class="drawing">
            <Picture {...lessonProps} />
          </div>
          <Pseudocode method={trace.overview} current={move?.line} />
          <section class="data" aria-label="Data structures" tabIndex={0}>
            <Data {...lessonProps} />
          </section>
        </div>
      </Stage>
      <Console
        sentence={prediction?.question ?? move?.sentence ?? opening}
        tone={prediction && 'question'}
        isQuiet={player.isPlaying}
      >
        {prediction && <Choices prediction={prediction} onAnswer={answer} />}
        {!prediction && quiz.given && <Feedback choice={quiz.given} />}
        <Controls player={player} timeline={lesson.timeline?.(trace.overview)} />
      </Console>
    </>
  );
}

function ExampleOffer({ why, onAccept }: { why: string; onAccept: () => void }): JSX.Element {
  return (
    <div class="placeholder">
      <p role="status">{why}</p>
      <Button look="primary" label="Learn on a small example" onClick={onAccept} />
      <p class="remark">The file does not change.</p>
    </div>
  );
}

function PredictSwitch({
  settings,
  onSettings,
  quiz,
}: Pick<LearnViewProps, 'settings' | 'onSettings'> & { quiz: Quiz }): JSX.Element {
  return (
    <>
      <Check
        label="Predict"
        checked={settings.predicts}
        onChange={(predicts) => onSettings({ ...settings, predicts })}
      />
      {settings.predicts && quiz.asked > 0 && (
        <span class="buttons">
          <span class="score">{`${quiz.right} of ${quiz.asked} right`}</span>
          <Button look="icon" icon="debug-restart" label="Clear the score" onClick={quiz.restart} />
        </span>
      )}
    </>
  );
}

interface PseudocodeProps {
  readonly method: MethodOverview;
  readonly current: string | undefined;
}

/** Where it has too little room, it scrolls to the current line. */
export function Pseudocode({ method, current }: PseudocodeProps): JSX.Element {
  const view = useViewport();

  useLayoutEffect(() => {
    const box = view.ref.current!;
    const tallest = Math.max(...[...box.querySelectorAll('li')].map((line) => line.offsetHeight));
    // However little room it is left, each line must fit in it.
    box.parentElement!.style.setProperty('--tallest-line', `${tallest}px`);
  }, [method, view.width]);
  // Measuring forces a layout, which a step need not wait for while all the lines are in view.
  const [overflows, setOverflows] = useState(false);
  useLayoutEffect(
    () => setOverflows(view.ref.current!.scrollHeight > view.height + 1),
    [method, view.width, view.height],
  );
  useUncut(view, 'h2, li', overflows);
  useLayoutEffect(() => {
    if (!overflows) return;
    const box = view.ref.current!;
    const lines = [...box.querySelectorAll('li')];
    const at = lines.findIndex((line) => line.ariaCurrent === 'step');
    if (at < 0) return box.scrollTo({ top: 0 });
    const top = lines[at].offsetTop;
    const bottom = top + lines[at].offsetHeight;
    if (top >= box.scrollTop && bottom <= box.scrollTop + box.clientHeight) return;
    // From the start of a line: the one before, if both fit.
    const before = lines[at - 1]?.offsetTop ?? 0;
    box.scrollTo({ top: (bottom - before < box.clientHeight ? before : top) - 1 });
  }, [current, overflows, view.width, view.height]);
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

interface Quiz {
  readonly asked: number;
  readonly right: number;
  /** The answer that led to the step on screen, if one did. */
  readonly given?: Choice;
  /** To the question before the next step. */
  readonly answer: (choice: Choice) => void;
  readonly restart: () => void;
}

/** Keeps a case's score. Only the first answer about a step counts, as the second knows what happens. */
function useQuiz({ trace, step }: Frame, memory: Memory): Quiz {
  const [last, setLast] = useState<{ trace: object; step: bigint; choice: Choice }>();
  const firsts = Object.values(memory.answers ?? {});
  return {
    asked: firsts.length,
    right: firsts.filter((isRight) => isRight).length,
    given: last?.trace === trace && last.step === step ? last.choice : undefined,
    answer(choice) {
      setLast({ trace, step: step + 1n, choice });
      memory.update((saved) => ({
        ...saved,
        answers: { [`${trace.id.name} ${step}`]: choice.isRight, ...saved.answers },
      }));
    },
    restart() {
      setLast(undefined);
      memory.update((saved) => ({ ...saved, answers: undefined }));
    },
  };
}

interface ChoicesProps {
  readonly prediction: Prediction;
  /** Without a choice, the user only wants to see. */
  readonly onAnswer: (choice?: Choice) => void;
}

export function Choices({
  prediction: { choices, question },
  onAnswer,
}: ChoicesProps): JSX.Element {
  useKeys({ PageDown: () => onAnswer() }, { isFirst: true });
  // The group and not a button, so that the Space or Enter that led here cannot answer too.
  const group = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const before = document.activeElement;
    group.current?.focus({ preventScroll: true });
    return () => {
      const isStillHere = group.current?.contains(document.activeElement) ?? true;
      if (isStillHere && before instanceof HTMLElement) before.focus({ preventScroll: true });
    };
  }, []);

  return (
    <div class="choices" role="group" aria-label={question} tabIndex={-1} ref={group}>
      {choices.map((choice) => (
        <Button key={choice.label} label={choice.label} onClick={() => onAnswer(choice)} />
      ))}
      <Button look="link" label="Show me" onClick={() => onAnswer()} />
    </div>
  );
}

export function Feedback({ choice: { isRight, label, reason } }: { choice: Choice }): JSX.Element {
  return (
    <p class={isRight ? 'feedback good' : 'feedback bad'} role="alert">
      <strong>{isRight ? `✓ ${label}: right.` : `✕ ${label}: no.`}</strong> {reason}
    </p>
  );
}
