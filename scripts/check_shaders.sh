#!/usr/bin/env bash
# Validates every shader stage under shaders/ with glslang, and reports mistakes by file and line.
set -euo pipefail
cd "$(dirname "$0")/../shaders"

# Prints a stage with each include expanded once, as engine/gpu/shader_source.cpp does.
expand() {
  awk '
    function emit(path,    line, number, status, parts) {
      if (seen[path]++) return
      while ((status = (getline line < path)) > 0) {
        number++
        if (line ~ /^#include "/) {
          split(line, parts, "\"")
          emit(parts[2])
        } else if (line ~ /^#version/) {
          print line "\n#extension GL_GOOGLE_cpp_style_line_directive : require"
        } else {
          if (line !~ /^\/\//) print "#line " number " \"shaders/" path "\""
          print line
        }
      }
      if (status < 0) print "#error cannot include " path
    }
    BEGIN { emit(ARGV[1]) }' "$1"
}

# Each stage is checked plain, and with every feature that the renderer may define for it.
features=(-DGAINS -DREFRACTION -DGROUND -DPROPS -DSUBMERGED -DBAND -DSOLID -DAT_SEA -DPANORAMA
  -DPLANTS -DELEMENT -DSHADOW -DSMOOTH -DTUBE -DDRAFT -DHOLE -DCUT -DWAKES -DBEHIND -DBLENDS -DSUNKEN -DFLOWS
  -DCLOUD_SHADOWS -DFINE)

status=0
while IFS= read -r stage; do
  for count in 0 "${#features[@]}"; do
    if ! report=$(expand "$stage" |
      glslangValidator -l --stdin -S "${stage##*.}" "${features[@]:0:count}"); then
      printf 'shaders/%s:\n%s\n' "$stage" "$report" >&2
      status=1
    fi
  done
done < <(find . -regex '.*\.\(vert\|geom\|frag\|comp\)' -printf '%P\n' | sort)
# A plant script is compiled within its pass, as engine/vegetation/script_programs.cpp does.
stage=$(mktemp)
trap 'rm "$stage"' EXIT
for script in plants/{modifiers,motions}/*.glsl ../assets/{plants,motion}/*.glsl; do
  kind=$(sed -n 's/^#pragma kind //p' "$script")
  case $kind in
    modifier) parts=(modifier_library modify) kinds=(CURVE HIERARCHY) ;;
    motion) parts=(motion_library move) kinds=(CURVE HIERARCHY INSTANCE MESH) ;;
    *) parts=(library grow) kinds=("${kind^^}") ;;
  esac
  printf '#version 450\n#include "plants/%s.glsl"\n#include "%s"\n#include "plants/%s.glsl"\n' \
    "${parts[0]}" "$script" "${parts[1]}" >"$stage"
  for kind in "${kinds[@]}"; do
    if ! report=$(expand "$stage" | glslangValidator -l --stdin -S comp "-D$kind"); then
      printf '%s:\n%s\n' "$script" "$report" >&2
      status=1
    fi
  done
done
exit "$status"
