import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Choice, Prediction } from '../../core/method';
import { useKeys } from '../hooks/keys';
import { Button } from '../parts/buttons';

export interface Quiz {
  readonly asked: number;
  readonly right: number;
  /** The last answer, and the step that it was about. */
  readonly last?: { readonly step: bigint; readonly choice: Choice };
  readonly answer: (step: bigint, choice: Choice) => void;
}

/** Keeps score. Only the first answer about a step counts, as the second knows what happens. */
export function useQuiz(trace: object): Quiz {
  const [answers, setAnswers] = useState<NonNullable<Quiz['last']>[]>([]);
  useLayoutEffect(() => setAnswers([]), [trace]);
  const firsts = new Map(answers.toReversed().map(({ step, choice }) => [step, choice.isRight]));
  return {
    asked: firsts.size,
    right: [...firsts.values()].filter((isRight) => isRight).length,
    last: answers.at(-1),
    answer: (step, choice) => setAnswers([...answers, { step, choice }]),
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
