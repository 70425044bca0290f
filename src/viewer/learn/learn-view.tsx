import './learn.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Choice, MethodTypes } from '../../problems/common/learn';
import type { Memory } from '../hooks/persisted';
import { useGameShortcuts } from '../hooks/undo';
import type { LearnSettings } from '../moment';
import { Button, Check } from '../parts/buttons';
import { Console, Stage } from '../parts/frames';
import { Controls } from '../player/controls';
import type { Frame, Player } from '../player/player';
import type { Lesson } from './lesson';
import { Pseudocode } from './pseudocode';
import { Choices, Feedback, useQuiz } from './quiz';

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
  if (tooLarge && !wantsExample) {
    return (
      <Stage tools={partSwitch}>
        <div class="placeholder">
          <p role="status">{tooLarge}</p>
          <Button
            look="primary"
            label="Learn on a small example"
            onClick={() => setWantsExample(true)}
          />
          <p class="remark">The file does not change.</p>
        </div>
      </Stage>
    );
  }

  const prediction = player.isHeld ? next?.prediction : undefined;
  function answer(choice?: Choice): void {
    if (choice) quiz.answer(choice);
    player.seek(step + 1n);
  }
  const lessonProps = { frame, seek: player.seek };
  const tools = (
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
      {partSwitch}
      {Tools && <Tools {...lessonProps} />}
    </>
  );

  return (
    <>
      <Stage>
        <div class="lesson">
          <div class="tools">{tools}</div>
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
