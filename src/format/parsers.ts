// The build replaces this module with the generated parsers, as generating them takes a tenth of a second.
import { mapValues, once } from 'es-toolkit';
import peggy from 'peggy';
import { GRAMMARS } from './grammars';

export const parsers = mapValues(GRAMMARS, ({ text, options }) =>
  once(() => peggy.generate(text, options)),
);
