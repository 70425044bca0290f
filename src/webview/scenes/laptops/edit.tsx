import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { LaptopsChange } from '../../../problems/laptops/edit';
import {
  ADAPTORS,
  LAPTOPS,
  OUTLETS,
  SECTIONS,
  type LaptopsCase,
} from '../../../problems/laptops/case';
import type { LaptopsData } from '../../../problems/laptops/trace';
import type { LaptopsTypes } from '../../../problems/laptops/types';
import { onKeys, shortcutOf } from '../../hooks/keys';
import { Button } from '../../parts/buttons';
import { Console, Panel, Stage } from '../../parts/frames';
import { List, RowNumber, useRows } from '../../parts/list';
import type { SceneProps } from '../scene';
import { focusOf } from './focus';
import { LaptopsPicture } from './picture';
import { useSituation } from './situation';

export function Edit({ frame, edit }: SceneProps<LaptopsTypes>): JSX.Element {
  const { trace } = frame;
  const situation = useSituation({ ...frame, position: NOTHING_PLUGGED_IN, move: undefined });
  return (
    <>
      <Stage>
        <LaptopsPicture situation={situation} focus={focusOf(situation)} />
        <div class="sections">
          {([LAPTOPS, ADAPTORS, OUTLETS] as const).map((section) => (
            <Section
              key={section}
              section={section}
              laptopsCase={trace.overview.laptopsCase}
              onChange={(change) => void edit(change, change.kind !== 'remove')}
            />
          ))}
        </div>
      </Stage>
      <Console sentence="Type a name and press Enter. An adaptor is two names: from, then to" />
    </>
  );
}

const NOTHING_PLUGGED_IN: LaptopsData['position'] = [];

interface SectionProps {
  readonly section: LaptopsChange['section'];
  readonly laptopsCase: LaptopsCase;
  readonly onChange: (change: LaptopsChange) => void;
}

function Section({ section, laptopsCase, onChange }: SectionProps): JSX.Element {
  const { noun } = SECTIONS[section];
  const words = section === ADAPTORS ? 2 : 1;
  const types = [laptopsCase.outlets, laptopsCase.plugs, laptopsCase.adaptors][section];
  const count = types.length / words;
  const [added, setAdded] = useState<number | undefined>(undefined);
  const rows = useRows(
    BigInt(count),
    added === undefined || added >= count ? undefined : BigInt(added),
  );

  function add(names: string[]): void {
    onChange({ kind: 'add', section, types: names });
    setAdded(count);
  }

  function remove(index: number): void {
    onChange({ kind: 'remove', section, index });
    if (index === count - 1) rows.view.ref.current?.focus();
  }

  return (
    <Panel title={`${noun}s`}>
      <List rows={rows} label={`The ${noun}s`}>
        {(row) => {
          const index = Number(row);
          const names = types
            .slice(index * words, (index + 1) * words)
            .map((type) => laptopsCase.names[type]);
          return (
            <>
              <RowNumber row={row} />
              <Names
                label={`Type of ${noun} ${index + 1}`}
                words={words}
                saved={names.join(' ')}
                onEnter={(types) => onChange({ kind: 'rename', section, index, types })}
              />
              <Button
                look="icon"
                icon="close"
                label={`Remove ${noun} ${index + 1}`}
                onClick={() => remove(index)}
              />
            </>
          );
        }}
      </List>
      <Names label={`Add ${noun}`} words={words} saved="" onEnter={add} />
    </Panel>
  );
}

interface NamesProps {
  readonly label: string;
  readonly words: number;
  /** What the text has; empty for the field that adds an item. */
  readonly saved: string;
  readonly onEnter: (names: string[]) => void;
}

function Names({ label, words, saved, onEnter }: NamesProps): JSX.Element {
  const [typed, setTyped] = useState(saved);
  useLayoutEffect(() => setTyped(saved), [saved]);
  const names = typed.split(/\s+/).filter((name) => name !== '');
  const isValid = names.length === words;

  function commit(): void {
    if (!isValid || names.join(' ') === saved) return;
    onEnter(names);
    if (saved === '') setTyped('');
  }

  function onKeyDown(event: KeyboardEvent): void {
    const shortcut = typed === saved ? undefined : shortcutOf(event);
    // While a name is being typed, Undo is about the typing and not about the file.
    if (shortcut === 'save') commit();
    else if (shortcut) event.stopPropagation();
    onKeys({ Enter: commit, Escape: () => setTyped(saved) })(event);
  }

  return (
    <input
      type="text"
      aria-label={label}
      placeholder={saved === '' ? `+ ${label}` : undefined}
      aria-invalid={typed !== saved && !isValid}
      spellcheck={false}
      value={typed}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onKeyDown={onKeyDown}
      onBlur={() => saved !== '' && (isValid ? commit() : setTyped(saved))}
    />
  );
}
