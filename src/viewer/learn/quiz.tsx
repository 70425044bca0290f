import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Choice, Prediction } from '../../problems/common/learn';
import { useKeys } from '../hooks/keys';
import type { Memory } from '../hooks/persisted';
import { Button } from '../parts/buttons';
import type { Frame } from '../player/player';

export interface Quiz {
  readonly asked: number;
  readonly right: number;
  /** The answer that led to the step on screen, if one did. */
  readonly given?: Choice;
  /** To the question before the next step. */
  readonly answer: (choice: Choice) => void;
  readonly restart: () => void;
}

/** Keeps a case's score. Only the first answer about a step counts, as the second knows what happens. */
export function useQuiz({ trace, step }: Frame, memory: Memory): Quiz {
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
