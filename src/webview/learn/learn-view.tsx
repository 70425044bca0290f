import './learn.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Choice, MethodTypes } from '../../core/method';
import { Button, Check } from '../parts/buttons';
import { Console, Stage } from '../parts/frames';
import { Controls } from '../player/controls';
import type { Frame, Player } from '../player/player';
import type { Lesson } from './lesson';
import { Pseudocode } from './pseudocode';
import { Choices, Feedback, useQuiz } from './quiz';

export interface LearnSettings {
  readonly predicts: boolean;
  /** Whether the lesson's optional part is on. */
  readonly hasPart: boolean;
}

interface LearnViewProps {
  readonly lesson: Lesson;
  readonly frame: Frame<MethodTypes>;
  readonly player: Player;
  readonly settings: LearnSettings;
  readonly onSettings: (settings: LearnSettings) => void;
}

/** The textbook method, a line of pseudocode a step. */
export function LearnView(props: LearnViewProps): JSX.Element {
  const { lesson, frame, player, settings, onSettings } = props;
  const { Picture, Data, Tools, part } = lesson;
  const { trace, step, move, next } = frame;
  const { tooLarge, opening } = trace.overview;
  const [wantsExample, setWantsExample] = useState(false);
  const quiz = useQuiz(trace);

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
    if (choice) quiz.answer(step + 1n, choice);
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
        <span class="score">{`${quiz.right} of ${quiz.asked} right`}</span>
      )}
      {partSwitch}
      {tooLarge && <span class="tag">A small example, not this case</span>}
      {Tools && <Tools {...lessonProps} />}
    </>
  );

  return (
    <>
      <Stage tools={tools}>
        <div class="lesson">
          <div class="drawing">
            <Picture {...lessonProps} />
          </div>
          <Pseudocode method={trace.overview} current={move?.line} />
          <section class="data" aria-label="Data structures">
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
        {!prediction && quiz.last?.step === step && <Feedback choice={quiz.last.choice} />}
        <Controls player={player} timeline={lesson.timeline?.(trace.overview)} />
      </Console>
    </>
  );
}
