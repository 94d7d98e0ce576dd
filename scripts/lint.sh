#!/usr/bin/env bash
# Every linter, on every file, tests too. It needs a configured build.
set -euo pipefail
cd "$(dirname "$0")/.."

mapfile -t cpp < <(find app engine tests ui -name '*.cpp' | sort)
mapfile -t headers < <(find app engine tests ui -name '*.h' | sort)

echo "clang-format"
clang-format --dry-run --Werror "${cpp[@]}" "${headers[@]}"

echo "shellcheck"
shellcheck run .ci/run scripts/*.sh tests/*/*.sh

echo "pyflakes and mypy"
mapfile -t python < <(find assets scripts tests -name '*.py' | sort)
pyflakes3 "${python[@]}"
mypy --strict --cache-dir build/mypy --no-error-summary "${python[@]}"

echo "glslang"
scripts/check_shaders.sh

echo "layers"
scripts/check_layers.sh

echo "clang-tidy (${#cpp[@]} files; clean results are remembered)"
scripts/tidy.sh "${cpp[@]}"
echo "lint is clean"
