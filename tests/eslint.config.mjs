// Run from the top of the checkout: eslint --config tests/eslint.config.mjs .
import js from '@eslint/js';
import globals from 'globals';

/** The page's folders. Each may import only from those before it. */
const LAYERS = ['core', 'codec', 'canvas', 'kinds', 'wire', 'state', 'render', 'tools', 'ui'];

/** @param {string} layer */
function importRule(layer) {
  const upwards = LAYERS.slice(LAYERS.indexOf(layer) + 1).map((above) => ({
    group: [`**/${above}/**`],
    message: `Imports point one way: ${LAYERS.join(' <- ')}.`,
  }));
  const table =
    layer === 'kinds'
      ? {
          regex: '(^|/)index\\.js$',
          message: 'The table imports the kinds, so a kind cannot import the table.',
        }
      : { regex: '/kinds/(?!(index|kind|preview)\\.js$)', message: 'Ask the table in kinds/index.js.' };
  return {
    files: [`client-web/src/${layer}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns: [...upwards, table] }] },
  };
}

export default [
  { ignores: ['build/', '**/node_modules/', 'tests/api/*/decoder/', 'protocol/clients/js/dist/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-new-func': 'error',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {
    files: ['client-web/**'],
    // The oldest browsers that start.js lets in know no later syntax.
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: "Users' text must stay text.",
        })),
      ],
    },
  },
  {
    files: ['client-web/start.js'],
    languageOptions: { ecmaVersion: 5, sourceType: 'script' },
    rules: { 'no-var': 'off' },
  },
  ...LAYERS.map(importRule),
  // The decoder and the session run in Node too.
  {
    files: ['client-web/src/{core,codec,kinds,wire,state}/**'],
    rules: { 'no-restricted-globals': ['error', 'window', 'document'] },
  },
  {
    files: ['client-web/src/**'],
    ignores: ['client-web/src/kinds/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "BinaryExpression[right.type='Literal']:matches([left.name='kind'], [left.property.name='kind'], [left.expression.property.name='kind'])",
          message: 'Name no kind here: give `Kind` a member, and ask the table.',
        },
      ],
    },
  },
  // Tests and benchmarks also hold functions that run in the page.
  {
    ignores: ['client-web/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser, sim: 'readonly' } },
  },
];
