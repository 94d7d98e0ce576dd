#!/usr/bin/env bash
# Fuzzes one parser, or all: fuzz.sh [NAME|all] [SECONDS for each]. It needs the built fuzzer.
# What it learns, its logs and any input that breaks a parser stay in build-sanitize/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../build-sanitize"

name=${1:-all} seconds=${2:-30}
if [[ $# == 1 && $name =~ ^[0-9]+$ ]]; then name=all seconds=$1; fi
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
  echo "'$seconds' is not a whole number of seconds." >&2
  exit 2
fi
mapfile -t names < <(bin/fuzzer --list)
if [[ $name != all ]]; then
  if [[ " ${names[*]} " != *" $name "* ]]; then
    echo "There is no target '$name'. They are: ${names[*]}" >&2
    exit 2
  fi
  names=("$name")
fi

# Readers refuse what would not fit in memory, so they are told the fuzzer's own limit.
export SPINDRIFT_MEMORY_MB=1000 UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
status=0
for name in "${names[@]}"; do
  mkdir -p "fuzz/$name"
  log=fuzz/$name.log
  if bin/fuzzer --target="$name" "fuzz/$name" -max_total_time="$seconds" -timeout=20 \
    -max_len=8192 -len_control=100 -rss_limit_mb=3000 -malloc_limit_mb=1000 \
    -artifact_prefix="fuzz/$name-" >"$log" 2>&1; then
    printf '%-16s %s\n' "$name" "$(tail -n 1 "$log")"
  else
    status=1
    printf '%-16s FAILED: see %s\n' "$name" "$PWD/$log"
    grep -E '^(SUMMARY|artifact_prefix)' "$log" || true
  fi
done
exit $status
