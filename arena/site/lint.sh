#!/usr/bin/env bash
# Checks the site's scripts and styles, with tools that it installs under build/.
# With --fix, it formats them first.
set -euo pipefail
site=$(cd "$(dirname "$0")" && pwd)
work=$site/../../build/site-lint
tools=(@eslint/js@10.0.1 eslint@10.17.0 prettier@3.10.3 typescript@6.0.3)

mkdir -p "$work"
cd "$work"
if [[ $(cat installed 2>/dev/null) != "${tools[*]}" ]]; then
    echo '{"private": true}' >package.json
    npm install --no-audit --no-fund --no-save --no-package-lock --loglevel error "${tools[@]}"
    echo "${tools[*]}" >installed
fi
PATH=$PWD/node_modules/.bin:$PATH

format=--check
[[ ${1-} == --fix ]] && format=--write
prettier --print-width 100 --log-level warn $format "$site"/scripts/*.js "$site"/styles/*.css
tsc --allowJs --checkJs --noEmit --strict --skipLibCheck --target es2022 --lib es2022,dom \
    "$site"/scripts/*.js

# The files share one scope, as in a page, so only together do they show what is never used.
cat "$site"/scripts/*.js >joined.js
cat >eslint.config.mjs <<'END'
import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off", // tsc knows the browser's names
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
END
eslint --max-warnings 0 joined.js
