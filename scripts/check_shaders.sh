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

status=0
while IFS= read -r stage; do
  if ! report=$(expand "$stage" | glslangValidator --stdin -S "${stage##*.}"); then
    printf 'shaders/%s:\n%s\n' "$stage" "$report" >&2
    status=1
  fi
done < <(find . -regex '.*\.\(vert\|geom\|frag\|comp\)' -printf '%P\n' | sort)
exit "$status"
