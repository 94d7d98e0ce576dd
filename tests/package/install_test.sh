#!/usr/bin/env bash
# Installs a build into a folder, moves that, and uses all that is in it: install_test.sh BUILD
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$1" --prefix "$scratch/first" >/dev/null
mv "$scratch/first" "$scratch/moved here"
prefix="$scratch/moved here"
cd "$scratch"
export PATH=$prefix/bin:$PATH SPINDRIFT_CACHE=$scratch/cache
share=$prefix/share

fail() {
  echo "$1" >&2
  exit 1
}

for file in applications/spindrift.desktop mime/packages/spindrift.xml zsh/vendor-completions/_spindrift \
  icons/hicolor/scalable/apps/spindrift.svg spindrift/shaders/plants doc/spindrift/docs/farm.md; do
  [[ -s $share/$file ]] || fail "$file is not installed"
done
licensed=()
[[ ! -e /usr/share/doc/libimgui-dev/copyright ]] || licensed+=(imgui)
[[ ! -d $1/usd/openusd/conda-meta || ! -d $prefix/libexec ]] || licensed+=(openusd tbb libstdcxx)
for library in "${licensed[@]}"; do
  [[ -d $share/doc/spindrift/licences/$library ]] || fail "the licence of $library is not installed"
done
[[ $(zcat "$share/man/man1/spindrift.1.gz") == *'.SS spindrift submit SCENE [NODE]'* ]] ||
  fail "the manual page lacks a command"

completed() {
  COMP_WORDS=(spindrift "$@") COMP_CWORD=$#
  _spindrift spindrift "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  echo "${COMPREPLY[*]}"
}
# shellcheck source=/dev/null
source "$share/bash-completion/completions/spindrift"
[[ "$(completed su) $(completed submit --wai) $(completed submit --on s) $(completed cache p)" == \
  'submit --wait slurm prune' ]] || fail "bash does not complete commands, options and choices"

# A plant is one of the installed scripts.
spindrift export "$share/spindrift/examples/meadow.spin" "$(
  sed -n 's/^ *"\([a-z_]*\)": *{ *"type": "moss.scatter".*/\1/p' "$share/spindrift/examples/meadow.spin" | head -1
)" --frames 1 --crop -1,-100,-1,1,100,1 -o plants.ply --quiet
[[ -s plants.ply ]] || fail "no plants were exported"

cat >sea.spin <<'SCENE'
{"spindrift": 1, "frames": [1, 24], "nodes": {
  "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 12}},
  "cam": {"type": "camera", "params": {"resolution": [64, 36]}}}}
SCENE
cmake -S "$share/spindrift/pipeline/sample_ocean" -B sample -G Ninja "-DCMAKE_PREFIX_PATH=$prefix" >/dev/null
cmake --build sample
printf 'x,z\n5,-3\n' >gauge.csv
diff <(sample/sample_ocean) \
  <(spindrift probe sea.spin sea --points gauge.csv | LC_ALL=C awk -F, 'NR > 1 { printf "%d %.6f\n", $1, $4 }') ||
  fail "the library and the program disagree"

"$share/spindrift/pipeline/publish_sea_state.py" sea.spin sea 1.5 published --frames 1-2 --quiet
[[ -s published/fx/v001/flipbook.mp4 ]] || fail "the script made no flipbook"
spindrift info published/v001/scene.spin sea --json |
  python3 -c 'import json, sys; sys.exit(abs(json.load(sys.stdin)["hs"] - 1.5) > 0.01)' ||
  fail "the script published another sea"
