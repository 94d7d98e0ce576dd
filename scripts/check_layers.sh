#!/usr/bin/env bash
# Includes point down the layers, never up; the engine knows no Qt, and the graph no domain.
# No two headers define one type.
set -euo pipefail
cd "$(dirname "$0")/.."
status=0

# refuse FOLDER PATTERN
refuse() {
  if grep -rnE --include='*.cpp' --include='*.h' "#include [<\"]($2)" "$1"; then
    echo "$1 may not include these" >&2
    status=1
  fi
}

# in_order PARENT FOLDER...: these are all its folders, and each includes only those before it.
in_order() {
  local parent=$1 folders=("${@:2}") folder above i
  for folder in "$parent"/*/; do
    [[ " ${folders[*]} " != *" $(basename "$folder") "* ]] || continue
    echo "$folder has no place in $0" >&2
    status=1
  done
  above=$parent/${folders[-1]}/
  for ((i = ${#folders[@]} - 2; i >= 0; i--)); do
    refuse "$parent/${folders[i]}" "$above"
    above+="|$parent/${folders[i]}/"
  done
}

# no_circle PARENT: among its folders and its own files, with a source and its header as one.
no_circle() {
  if ! grep -roE --include='*.cpp' --include='*.h' "#include \"$1/[a-z0-9_]+" "$1" |
    sed -E "s|^$1/([a-z0-9_]+)[^:]*:.*/|\1 |" | tsort >/dev/null; then
    echo "includes run in a circle in $1" >&2
    status=1
  fi
}

in_order engine core geometry gpu io ocean levelset meshing inspect props bodies liquid strands \
  vegetation splash render graph nodes pipeline api
in_order engine/pipeline viewing inspecting exporting usd autosim publishing farm describing
in_order ui look actions state inspector graph parameters timeline viewport delivery window
for parent in engine/liquid engine/nodes engine/pipeline engine/render ui; do no_circle "$parent"; done

# The linker silently takes one type's inline functions and containers for another's of that name.
twice=$(find app engine ui -name '*.h' -exec awk '
  /^namespace / { space = $2 }
  /^(struct|class|enum) / && !/^[^{]*[;(]/ { print space "::" ($2 == "class" ? $3 : $2) }' {} + |
  sort | uniq -d)
if [[ -n $twice ]]; then
  echo "two headers define: $twice" >&2
  status=1
fi

refuse engine 'ui/|app/|tests/|Q[A-Zt]'
refuse engine/graph 'engine/(geometry|gpu|io|ocean|levelset|meshing|inspect|props|bodies|liquid|strands|vegetation|splash|render)/'
refuse ui 'app/|tests/'
exit $status
