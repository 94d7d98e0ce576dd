#!/usr/bin/env bash
# Includes point down the layers, never up; the engine knows no Qt, and the graph no domain.
set -euo pipefail
cd "$(dirname "$0")/.."

layers=(core geometry gpu io ocean levelset meshing inspect props bodies liquid strands vegetation splash render graph nodes pipeline api)
status=0

refuse() {
  if grep -rnE --include='*.cpp' --include='*.h' "#include [<\"]($2)" "$1"; then
    echo "$1 may not include these" >&2
    status=1
  fi
}

above='ui/|app/|tests/|Q[A-Zt]'
for ((i = ${#layers[@]} - 1; i >= 0; i--)); do
  refuse "engine/${layers[i]}" "$above"
  above+="|engine/${layers[i]}/"
done
refuse engine/graph 'engine/(geometry|gpu|io|ocean|levelset|meshing|inspect|props|bodies|liquid|strands|vegetation|splash|render)/'
refuse ui 'app/|tests/'
exit $status
