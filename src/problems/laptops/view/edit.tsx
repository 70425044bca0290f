import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { quoted } from '../../../base/text/words';
import { host } from '../../../viewer/host';
import { consume, onKeys, shortcutOf } from '../../../viewer/keys';
import { List, RowNumber, useRows } from '../../../viewer/list';
import type { SceneProps } from '../../../viewer/scene';
import { Button, Console, Panel, Stage } from '../../../viewer/widgets';
import { ADAPTORS, LAPTOPS, type LaptopsCase, OUTLETS, SECTIONS } from '../case';
import type { LaptopsChange } from '../editor';
import type { LaptopsTypes } from '../problem';
import type { LaptopsData } from '../trace';
import { cablesDiagram } from './cables';
import { focusOf, useSituation } from './network';
import { LaptopsPicture } from './picture';

export function Edit({ frame, edit }: SceneProps<LaptopsTypes>): JSX.Element {
  const { trace } = frame;
  const situation = useSituation(trace.overview.laptopsCase, NOTHING_PLUGGED_IN);
  const [fault, setFault] = useState<string | undefined>(undefined);
  return (
    <>
      <Stage>
        <LaptopsPicture
          diagram={cablesDiagram(situation, focusOf(situation))}
          label="Laptops, adaptors and outlets"
        />
        <div class="sections">
          {([LAPTOPS, ADAPTORS, OUTLETS] as const).map((section) => (
            <Section
              key={section}
              section={section}
              laptopsCase={trace.overview.laptopsCase}
              onChange={(change) => void edit(change, change.kind !== 'remove')}
              onFault={setFault}
            />
          ))}
        </div>
      </Stage>
      <Console
        sentence={fault ?? 'Type a name and press Enter. An adaptor is two names: from, then to'}
        tone={fault === undefined ? undefined : 'bad'}
      />
    </>
  );
}

const NOTHING_PLUGGED_IN: LaptopsData['position'] = [];

interface SectionProps {
  readonly section: LaptopsChange['section'];
  readonly laptopsCase: LaptopsCase;
  readonly onChange: (change: LaptopsChange) => void;
  /** Says why a name was not taken, or that this no longer matters. */
  readonly onFault: (fault: string | undefined) => void;
}

function Section({ section, laptopsCase, onChange, onFault }: SectionProps): JSX.Element {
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
                onFault={onFault}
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
      <Names label={`Add ${noun}`} words={words} onFault={onFault} saved="" onEnter={add} />
    </Panel>
  );
}

interface NamesProps {
  readonly label: string;
  readonly words: number;
  /** What the text has; empty for the field that adds an item. */
  readonly saved: string;
  readonly onEnter: (names: string[]) => void;
  readonly onFault: SectionProps['onFault'];
}

function Names({ label, words, saved, onEnter, onFault }: NamesProps): JSX.Element {
  const [typed, setTyped] = useState(saved);
  useLayoutEffect(() => setTyped(saved), [saved]);
  const names = typed.split(/\s+/).filter((name) => name !== '');
  const isValid = names.length === words;

  /** Since the field took the focus, or since Enter made its typing an edit of the file. */
  const hasTyped = useRef(false);

  function commit(): void {
    if (names.join(' ') === saved) return;
    if (!isValid) return onFault(refusalOf(typed, words));
    onEnter(names);
    hasTyped.current = false;
    if (saved === '') setTyped('');
  }

  function type(text: string): void {
    hasTyped.current = text !== saved || hasTyped.current;
    onFault(undefined);
    setTyped(text);
  }

  function leave(): void {
    if (saved !== '') commit();
    if (saved !== '' && !isValid) setTyped(saved);
    hasTyped.current = false;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const shortcut = shortcutOf(event);
    if (shortcut === 'save') commit();
    // Undo takes back the field's typing. Where there is none, it takes back an edit of the file.
    if ((shortcut === 'undo' || shortcut === 'redo') && !hasTyped.current) {
      consume(event);
      host.tell('inText', shortcut);
    }
    onKeys({ Enter: commit, Escape: () => type(saved) })(event);
  }

  return (
    <input
      type="text"
      aria-label={label}
      placeholder={saved === '' ? `+ ${label}` : undefined}
      aria-invalid={typed !== saved && !isValid}
      spellcheck={false}
      autocapitalize="off"
      autocorrect="off"
      enterkeyhint="done"
      value={typed}
      onInput={({ currentTarget }) => type(currentTarget.value)}
      onKeyDown={onKeyDown}
      onBlur={leave}
    />
  );
}

function refusalOf(typed: string, words: number): string {
  const rule =
    words === 1
      ? 'A type name is one word, without spaces.'
      : 'An adaptor is two names: from, then to.';
  return `${typed.trim() === '' ? 'An empty name' : quoted(typed.trim())} was not taken. ${rule}`;
}
