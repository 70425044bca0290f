import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const IN_NODE = ['src/{base/node,judge,grading,hosts/cli,hosts/vscode}/**'];
const IN_A_PAGE = ['src/{viewer,hosts/page,problems/*/view}/**'];
const OF_NODE = ['process', 'Buffer'];
const OF_A_PAGE = ['window', 'document', 'name', 'length', 'event', 'status', 'origin', 'top'];

// Which folder may import which is in .dependency-cruiser.cjs.
export default defineConfig(
  { ignores: ['dist', 'out', '.editors', '.vscode-test'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['src/**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      'max-lines': ['error', 450],
      'max-lines-per-function': ['error', 60],
      'no-nested-ternary': 'error',
    },
  },
  {
    files: ['src/**'],
    ignores: [...IN_NODE, ...IN_A_PAGE],
    rules: { 'no-restricted-globals': ['error', ...OF_NODE, ...OF_A_PAGE] },
  },
  // The bundler takes a `require` of a pattern for all the files that fit it: see catalog.ts.
  { files: ['src/problems/*.ts'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  { files: IN_NODE, rules: { 'no-restricted-globals': ['error', ...OF_A_PAGE] } },
  { files: IN_A_PAGE, rules: { 'no-restricted-globals': ['error', ...OF_NODE] } },
);
