#!/usr/bin/env bash
# Checks the style and types of the starter kits named, or of all but python, which `make lint`
# checks. Each is checked in a temporary copy. .ci/toolchains installs what this needs.
set -euo pipefail
kits=$(cd "$(dirname "$0")" && pwd)

lint_cpp() {
    clang-format --style='{BasedOnStyle: Google, ColumnLimit: 100}' --dry-run --Werror ./*.?pp
    # The starter strategy does not include the simulator's client.
    make CXXFLAGS='-Wall -Wextra -Wpedantic -Wshadow -Werror -include simulator.hpp'
    # A plain loop often reads better than an algorithm.
    cppcheck --quiet --error-exitcode=1 --std=c++17 --enable=warning,style,performance,portability \
        --suppress=useStlAlgorithm --include=simulator.hpp main.cpp
}

lint_go() {
    diff <(gofmt -d .) /dev/null
    export GOFLAGS="${GOFLAGS:-} '-gcflags=all=-N -l -dwarf=false'" # compiles much sooner
    go generate
    go vet ./...
}

lint_java() {
    mvn --batch-mode --quiet compile dependency:copy-dependencies dependency:copy \
        -Dmaven.main.skip -DoutputDirectory=target/lib \
        -Dartifact=com.google.googlejavaformat:google-java-format:1.28.0:jar:all-deps
    mv target/lib/google-java-format-*.jar format.jar
    java -XX:TieredStopAtLevel=1 -jar format.jar --dry-run --set-exit-if-changed src/main/java/bot/*.java
    javac -Xlint:all -Werror -proc:none --release 17 -d target/classes -classpath 'target/lib/*' \
        -sourcepath target/generated-sources/protobuf src/main/java/bot/*.java
}

lint_rust() {
    sh lock.sh
    cargo fmt --check
    # Like the other languages' caches, this one outlives the run: the dependencies take a minute.
    CARGO_TARGET_DIR=${XDG_CACHE_HOME:-$HOME/.cache}/powergrid-arena/clippy \
        cargo clippy --locked --release --quiet -- --deny warnings
}

lint_typescript() {
    npm install --no-audit --no-fund --no-save \
        @eslint/js@10.0.1 eslint@10.17.0 prettier@3.10.3 typescript-eslint@8.77.0
    npx prettier --print-width 100 --check src ./*.json
    npm run build
    cat >eslint.config.js <<'END'
import js from "@eslint/js";
import ts from "typescript-eslint";

export default [
  { ignores: ["src/generated"] },
  js.configs.recommended,
  ...ts.configs.recommendedTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } },
];
END
    npx eslint --max-warnings 0 src
}

if (($# == 0)); then
    printf '%s\n' rust go java typescript cpp | xargs -n 1 -P 2 "$kits/lint.sh"
    exit
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
failed=0
for kit; do
    if ! declare -F "lint_$kit" >/dev/null; then
        echo "There are no checks for '$kit'. Choose from: cpp go java rust typescript" >&2
        exit 2
    fi
    mkdir "$work/$kit"
    git -C "$kits/$kit" ls-files -z --cached --others --exclude-standard |
        tar -C "$kits/$kit" -ch --null -T - | tar -C "$work/$kit" -x --touch
    # Not the condition of an `if`, where bash would carry on past a check that fails.
    set +e
    (set -e; cd "$work/$kit"; "lint_$kit") >"$work/$kit.log" 2>&1
    status=$?
    set -e
    if ((status == 0)); then
        echo "$kit: clean"
    else
        cat "$work/$kit.log" >&2
        echo "$kit: failed" >&2
        failed=1
    fi
done
exit $failed
