# Writes the C++ file OUTPUT, which defines embeddedShaders() as every file under FOLDER.

file(GLOB_RECURSE paths RELATIVE "${FOLDER}" "${FOLDER}/*")
list(FILTER paths INCLUDE REGEX "\\.(glsl|vert|geom|frag|comp)$")
set(entries "")
foreach(path IN LISTS paths)
  file(READ "${FOLDER}/${path}" text)
  string(APPEND entries "    {\"${path}\", R\"glsl(${text})glsl\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"engine/gpu/shader_source.h\"

std::span<const spindrift::ShaderFile> spindrift::embeddedShaders() {
  static constexpr ShaderFile kFiles[] = {
${entries}  };
  return kFiles;
}
")
