import { builtinModules } from 'node:module';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const noVscode = { regex: '^vscode$', message: 'Only src/extension talks to VS Code.' };
const noNode = {
  regex: `^(node:|(${builtinModules.join('|')})$)`,
  message: 'This code must run anywhere, so it imports no Node module.',
};
const noLayers = (...layers) => ({
  regex: `^(\\.\\./)+(${layers.join('|')})/`,
  message: 'Imports point inward: see docs/architecture.md.',
});
const noProblemByName = {
  regex: '/(problems|scenes)/(peg|laptops|tanoi)(/|$)',
  message: 'Only a problem and its scene know it by name; ask the registry.',
};
const outerLayers = ['node', 'judge', 'worker', 'extension', 'webview', 'cli'];

function forbid(files, ...patterns) {
  return { files: [files], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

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
      'max-lines': ['error', 300],
    },
  },
  forbid('src/**', noVscode, noProblemByName),
  forbid('src/extension/**', noProblemByName),
  forbid('src/core/**', noVscode, noNode, noLayers('problems', ...outerLayers)),
  forbid('src/problems/**', noVscode, noNode, noLayers(...outerLayers)),
  forbid('src/webview/**', noVscode, noNode, noProblemByName),
  forbid('src/webview/scenes/**', noVscode, noNode),
  {
    files: ['src/{core,problems}/**'],
    rules: { 'no-restricted-globals': ['error', 'process', 'Buffer', 'window', 'document'] },
  },
);
