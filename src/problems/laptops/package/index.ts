import type { Packaging } from '../../../core/judging/packaging';
import inputValidator from './input_validator.py';
import statement from './statement.tex';

export const laptopsPackaging: Packaging = {
  source: 'Computer Science 320SC, Programming Assignment 6',
  statement,
  inputValidator,
};
