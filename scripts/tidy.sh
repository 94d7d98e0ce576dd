#!/usr/bin/env bash
# Runs clang-tidy on C++ sources: scripts/tidy.sh FILE...
# A file takes seconds, so a clean result is remembered under a hash of everything that it read.
set -euo pipefail
cd "$(dirname "$0")/.."

memory=${XDG_CACHE_HOME:-$HOME/.cache}/spindrift/clang-tidy
mkdir -p "$memory"

# Boost 1.74, which OpenVDB includes, casts out-of-range values to three enums. Clang refuses that
# unless they have an underlying type, so it reads copies that do.
patched=$PWD/build/tidy-include
mkdir -p "$patched/boost/numeric/conversion"
for header in /usr/include/boost/numeric/conversion/*_enum.hpp; do
  sed -E 's/^( *enum [a-z_]+) *$/\1 : int/' "$header" >"$patched/${header#/usr/include/}"
done

# Clang cannot read GCC's precompiled headers. Without them it also finds any include that they hide.
mkdir -p build/tidy
sed -E 's/ -Winvalid-pch| -include [^ ]*cmake_pch\.hxx| -include \\"[^"]*cmake_pch\.hxx\\"//g' \
  build/compile_commands.json >build/tidy/compile_commands.json

tidy_one() {
  local file=$1 key output tree=build/tidy
  if [[ $file == app/usd/* ]]; then
    tree=build/usd
    [[ -e build/bin/spindrift-usd ]] || { echo "$file is skipped: there is no OpenUSD" >&2 && return; }
  fi
  key=$({
    clang-tidy-22 --version | head -n 1
    # The file and those of our headers that it reaches; the system's are never opened.
    g++ -std=c++20 -MM -MG -nostdinc -I. "$file" | grep -oE '\b(app|engine|tests|ui)/[^ :]+' |
      xargs cat .clang-tidy cmake/Compiler.cmake
    [[ $file != tests/* ]] || cat tests/.clang-tidy
  } 2>/dev/null | sha256sum | cut -c1-32)
  [[ -e $memory/$key ]] && return
  if output=$(clang-tidy-22 --quiet -p "$tree" --extra-arg=-Wno-unknown-warning-option \
    --extra-arg=-Wno-error --extra-arg-before=-isystem"$patched" "$file" 2>&1); then
    touch "$memory/$key"
  else
    printf '%s\n' "$output" >&2
    return 1
  fi
}
export -f tidy_one
export memory patched

# shellcheck disable=SC2016  # The child shell expands it.
printf '%s\0' "$@" | xargs -0 -r -n 1 -P "${JOBS:-$(nproc)}" bash -c 'tidy_one "$1"' _
