import type { Packaging } from '../../common/judging/packaging';
import inputValidator from './input_validator.py';
import statement from './statement.tex';

export const packaging: Packaging = {
  source: 'Computer Science 320SC, Programming Assignment 6',
  statement,
  inputValidator,
};
