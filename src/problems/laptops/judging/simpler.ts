import { withPartsRemoved } from '../../common/judging/lists';
import { type Draft, namesIn, renamed } from './draft';

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** Shorter lists, then fewer types, then plainer names. Every list keeps at least one item. */
export function* simplerDrafts(draft: Draft): Generator<Draft> {
  for (const plugs of withPartsRemoved(draft.plugs)) yield { ...draft, plugs };
  for (const outlets of withPartsRemoved(draft.outlets)) yield { ...draft, outlets };
  for (const adaptors of withPartsRemoved(draft.adaptors)) yield { ...draft, adaptors };

  // The rest tries items one by one, which pays only once a case is small.
  const names = namesIn(draft);
  if (names.length > LETTERS.length) return;
  yield* withoutAPair(draft);
  yield* withAnAdaptorClosedUp(draft);
  yield* withPlainerNames(draft, names);
}

/** Removing a laptop together with its outlet leaves the contest between the others as it was. */
function* withoutAPair(draft: Draft): Generator<Draft> {
  const { outlets, plugs } = draft;
  if (outlets.length < 2 || plugs.length < 2) return;
  for (const plug of new Set(plugs)) {
    for (const outlet of new Set(outlets)) {
      yield {
        ...draft,
        outlets: outlets.toSpliced(outlets.indexOf(outlet), 1),
        plugs: plugs.toSpliced(plugs.indexOf(plug), 1),
      };
    }
  }
}

/** Making one type of an adaptor's two ends shortens a chain without breaking it. */
function* withAnAdaptorClosedUp(draft: Draft): Generator<Draft> {
  if (draft.adaptors.length < 2) return;
  for (const [at, [from, to]] of draft.adaptors.entries()) {
    const adaptors = draft.adaptors.toSpliced(at, 1);
    yield renamed({ ...draft, adaptors }, (name) => (name === from ? to : name));
  }
}

/** A name that survives this is part of the fault. */
function* withPlainerNames(draft: Draft, names: readonly string[]): Generator<Draft> {
  const fancy = names.filter((name) => !LETTERS.includes(name));
  const spare = LETTERS.filter((letter) => !names.includes(letter));
  if (fancy.length > 0) yield renamed(draft, (name) => LETTERS[names.indexOf(name)]);
  for (const old of fancy) yield renamed(draft, (name) => (name === old ? spare[0] : name));
}
