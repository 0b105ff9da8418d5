extends: eslint:recommended
env: { browser: true, es6: true }
parserOptions: { ecmaVersion: 2018 }
globals: { Chart: readonly }
