// The call stack, with each call's variables and the globals.
import type { JSX } from 'preact';
import { counted } from '../../base/text/words';
import type { Call, Value, Variables as Scope } from '../../judge/trace/recording';
import type { Board } from '../../judge/trace/ties';
import { isCollection, isKeyed, type Part, valueAt, valueNamed } from '../../judge/trace/values';
import { type Moment, MOST_CALLS, type RunOverview } from '../session/run-trace';
import type { Roles } from './board';
import { useInView } from './texts';
import { type Pointers, ValueView } from './value';

interface VariablesProps {
  readonly overview: RunOverview;
  readonly moment: Moment;
  readonly roles: Roles;
  readonly picked: Part | undefined;
  readonly onPick: (part: Part) => void;
  readonly onRole: (name: string, role: Roles[string]) => void;
}

export function Variables(props: VariablesProps): JSX.Element {
  const { state } = props.moment;
  const ref = useInView<HTMLDivElement>('.just-set', state);
  const calls: Call[] = [];
  for (
    let call: Call | undefined = state.call;
    call && calls.length < Math.min(state.depth, MOST_CALLS);
    call = call.caller
  )
    calls.push(call);
  const [current, ...waiting] = calls.map(({ name, line, variables }, at) => (
    <ScopeView
      key={state.depth - at}
      {...props}
      title={at === 0 ? name : `${name}, waiting at line ${line}`}
      scope={variables}
      depth={state.depth - at}
    />
  ));
  return (
    <div class="scopes" ref={ref} role="group" aria-label="Variables" tabIndex={0}>
      {current}
      <ScopeView {...props} title="Globals" scope={state.globals} depth={0} />
      {waiting}
      {state.depth > calls.length && (
        <p class="remark">and {counted(state.depth - calls.length, 'more call')}</p>
      )}
    </div>
  );
}

function ScopeView(
  props: VariablesProps & { title: string; scope: Scope; depth: number },
): JSX.Element | null {
  const {
    overview,
    moment: { state, before },
    title,
    scope,
    depth,
    picked,
    onPick,
  } = props;
  const variables = Object.entries(scope);
  if (variables.length === 0 && depth <= 1) return null;
  const isInScope = depth === 0 || depth === state.depth;
  const pointersOf = (list: string, axis: 'row' | 'column'): Pointers =>
    [
      ...new Set(
        overview.subscripts.flatMap(
          (each) => (each.list === list && isInScope && each[axis]) || [],
        ),
      ),
    ].map((name) => ({ name, at: valueNamed(state, name) }));
  // Plain values share a row, so that they stay in view above the lists.
  const sorted = variables.toSorted(
    ([, a], [, b]) => Number(isCollection(a)) - Number(isCollection(b)),
  );
  return (
    <section class={isInScope ? 'scope' : 'scope waiting'}>
      <h2>{title}</h2>
      {sorted.map(([name, value]) => {
        const part = { name, depth, path: [] };
        const isPicked = picked?.name === name && picked.depth === depth;
        return (
          <div key={name} class={isCollection(value) ? 'variable wide' : 'variable'}>
            <button type="button" class="name" aria-pressed={isPicked} onClick={() => onPick(part)}>
              {name}
            </button>
            <ValueView
              value={value}
              old={before ? valueAt(before, part) : value}
              rows={pointersOf(name, 'row')}
              columns={pointersOf(name, 'column')}
              picked={isPicked ? picked.path : undefined}
              onPick={(path) => onPick({ ...part, path })}
            />
            {overview.board && isPicked && (
              <RoleChoice {...props} board={overview.board} {...{ name, value }} />
            )}
          </div>
        );
      })}
    </section>
  );
}

function RoleChoice({
  board,
  name,
  value,
  roles,
  onRole,
}: VariablesProps & { board: Board; name: string; value: Value }): JSX.Element {
  const site = board.chart.kind === 'grid' ? 'cell' : 'node';
  const choices = {
    none: 'not drawn on the input',
    ...(isCollection(value) && { labels: `a value for each ${site}` }),
    ...(isCollection(value) && !isKeyed(value) && { outlines: `some ${site}s` }),
    ...((!isCollection(value) || value[0] === 'tuple') && { lights: `a ${site}` }),
  };
  return (
    <select
      aria-label={`What ${name} holds`}
      value={Object.hasOwn(roles, name) ? roles[name] : 'none'}
      onChange={({ currentTarget }) => onRole(name, currentTarget.value as Roles[string])}
    >
      {Object.entries(choices).map(([role, words]) => (
        <option key={role} value={role}>
          {words}
        </option>
      ))}
    </select>
  );
}
