import type { JSX } from 'preact';
import { useKeys } from '../hooks/keys';
import { useGameShortcuts } from '../hooks/undo';
import { Button } from '../parts/buttons';
import { Console } from '../parts/frames';
import type { Game } from './game';

interface GameConsoleProps<Position, Move> {
  readonly game: Game<Position, Move>;
  readonly howTo: string;
}

export function GameConsole<P, M>({ game, howTo }: GameConsoleProps<P, M>): JSX.Element {
  const { isOver, isPlayingOn } = game;
  useKeys({ h: game.showHint, Backspace: game.undo, Escape: () => game.hold(undefined) });
  useGameShortcuts(game);
  return (
    <Console sentence={game.sentence} tone={game.tone} isQuiet={isPlayingOn}>
      <p class="remark">{howTo} The file does not change.</p>
      <div class="controls">
        <Button icon="lightbulb" label="Hint" disabled={isOver} onClick={game.showHint} />
        <Button
          icon="discard"
          label="Undo"
          disabled={game.turns.length === 1}
          onClick={game.undo}
        />
        <Button icon="debug-restart" label="Start again" onClick={game.restart} />
        <Button
          look="primary"
          icon={isPlayingOn ? 'debug-pause' : 'play'}
          label={isPlayingOn ? 'Pause' : 'Play on from here'}
          disabled={isOver}
          onClick={() => game.setPlayingOn(!isPlayingOn)}
        />
      </div>
    </Console>
  );
}
