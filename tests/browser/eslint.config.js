import js from '@eslint/js';
import compat from 'eslint-plugin-compat';
import globals from 'globals';

export default [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error' } },
  {
    ...compat.configs['flat/recommended'],
    files: ['assets/web/**/*.js'],
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    settings: { browsers: ['safari 15', 'ios_saf 15'], lintAllEsApis: true },
  },
  {
    // The server joins the modules, and knows only the plainest imports and exports.
    files: ['assets/web/**/*.js'],
    rules: {
      'no-restricted-syntax': [
        'error',
        'ExportAllDeclaration, ExportDefaultDeclaration, ExportSpecifier',
        'ImportExpression > :not(Literal)',
        'ImportDefaultSpecifier, ImportNamespaceSpecifier',
        'ExportNamedDeclaration > :matches(ClassDeclaration, [kind="let"], [declarations.0.id.type=/Pattern/])',
      ],
    },
  },
  // Tests also have functions that run in the page.
  {
    files: ['tests/browser/*.js'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
