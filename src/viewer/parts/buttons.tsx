import type { JSX } from 'preact';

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
