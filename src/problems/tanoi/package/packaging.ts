import type { Packaging } from '../../common/judging/packaging';
import inputValidator from './input_validator.py';
import outputValidator from './output_validator.py';
import statement from './statement.tex';

export const packaging: Packaging = {
  source: 'MacHack 1998 programming contest',
  statement,
  inputValidator,
  outputValidator,
};
