import js from '@eslint/js';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist', '.cache'] },
  js.configs.recommended,
  lit.configs['flat/recommended'],
  wc.configs['flat/recommended'],
  {
    files: ['src/**/*.ts', 'demo/playground/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  {
    files: ['src/kernel/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^lit|/(dom|element|engine|present|render|source|wrap)/|/warn' }] },
      ],
      'no-restricted-globals': ['error', 'window', 'document', 'ImageData', 'performance'],
    },
  },
  { files: ['test/**/*.{ts,tsx}'], extends: [typescript.configs.recommended] },
  {
    files: ['**/*.{js,mjs}'],
    languageOptions: { globals: { ...globals.browser, ...globals.node, ...globals.mocha } },
  },
);
