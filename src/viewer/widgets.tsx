import type { ComponentChildren, JSX } from 'preact';

export function Icon({ name }: { name: string }): JSX.Element {
  return <span class={`codicon codicon-${name}`} aria-hidden="true" />;
}

interface ButtonProps {
  readonly label: string;
  readonly icon?: string;
  /** `icon` shows the label only as a tooltip. */
  readonly look?: 'icon' | 'plain' | 'primary' | 'icon primary' | 'link';
  readonly disabled?: boolean;
  readonly pressed?: boolean;
  readonly onClick: () => void;
}

/** A disabled button keeps the focus, so that stepping to the end does not strand the keyboard. */
export function Button(props: ButtonProps): JSX.Element {
  const { label, icon, look = 'plain', disabled, pressed, onClick } = props;
  const isIcon = look.startsWith('icon');
  return (
    <button
      type="button"
      class={look}
      title={isIcon ? label : undefined}
      aria-label={isIcon ? label : undefined}
      aria-disabled={disabled || undefined}
      aria-pressed={pressed}
      onClick={disabled ? undefined : onClick}
    >
      {icon && <Icon name={icon} />}
      {!isIcon && label}
    </button>
  );
}

interface SwitchProps<T> {
  readonly label: string;
  readonly options: readonly (readonly [value: T, label: string])[];
  readonly value: T;
  readonly onChange: (value: T) => void;
}

export function Switch<T>({ label, options, value, onChange }: SwitchProps<T>): JSX.Element {
  return (
    <div class="switch" role="group" aria-label={label}>
      {options.map(([option, name]) => (
        <Button
          key={name}
          label={name}
          pressed={option === value}
          onClick={() => onChange(option)}
        />
      ))}
    </div>
  );
}

interface CheckProps {
  readonly label: string;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function Check({ label, checked, onChange }: CheckProps): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={() => onChange(!checked)} />
      {label}
    </label>
  );
}

/** The fixed places of the page, which every mode and scene fills in the same way. */

interface Content {
  readonly children?: ComponentChildren;
}

export function Stage({ tools, children }: Content & { tools?: ComponentChildren }): JSX.Element {
  return (
    <div class="stage">
      {tools && <div class="tools">{tools}</div>}
      {children}
    </div>
  );
}

interface ConsoleProps extends Content {
  readonly sentence: string;
  readonly tone?: 'good' | 'bad' | 'question';
  /** Keeps a screen reader from reading out every step of a run. */
  readonly isQuiet?: boolean;
}

export function Console({ sentence, tone, isQuiet, children }: ConsoleProps): JSX.Element {
  return (
    <div class="console">
      <p class={`sentence ${tone ?? ''}`} role="status" aria-live={isQuiet ? 'off' : 'polite'}>
        <Words text={sentence} />
      </p>
      {children}
    </div>
  );
}

interface PanelProps extends Content {
  readonly title: string;
  readonly actions?: ComponentChildren;
  /** How many rows it has, where a short list should leave its room to the others. */
  readonly rows?: number;
}

export function Panel({ title, actions, rows, children }: PanelProps): JSX.Element {
  return (
    <section class="panel" aria-label={title} style={{ '--rows': rows }}>
      <div class="panel-title">
        <h2>{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** Text with its powers of ten raised. The caret stays for screen readers and for copying. */
export function Words({ text = '' }: { text: string | undefined }): JSX.Element {
  const parts = text.split(/(?<= × 10)\^(\d+)/);
  return (
    <span>
      {parts.map((part, at) =>
        at % 2 === 0 ? (
          part
        ) : (
          <sup key={at}>
            <span class="caret">^</span>
            {part}
          </sup>
        ),
      )}
    </span>
  );
}
