#include <fstream>

#include "engine/core/text.h"
#include "engine/io/mesh_text.h"
#include "engine/io/obj.h"

namespace spindrift {

namespace fs = std::filesystem;

std::vector<fs::path> objLibraries(const fs::path& path) {
  // Exporters name them at the top. Keys need this list, so the rest of the file is not read.
  std::string head(size_t{1} << 14, '\0');
  head.resize(std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head)).gcount());
  std::erase(head, '\0');  // UTF-16.
  std::ranges::replace(head, '\r', '\n');
  std::ranges::replace(head, '\\', '/');
  std::vector<fs::path> libraries;
  for (std::string_view line : split(head, '\n')) {
    if (!lowerCase(takeWord(line)).ends_with("mtllib")) continue;
    const fs::path library = path.parent_path() / trim(line);
    if (std::error_code ignored; fs::is_regular_file(library, ignored))
      libraries.push_back(library);
  }
  return libraries;
}

std::map<std::string, Vec3f, std::less<>> objMaterialColors(const fs::path& path) {
  std::map<std::string, Vec3f, std::less<>> colors;
  for (const fs::path& library : objLibraries(path)) {
    const std::string text = readMeshText(library);
    std::string material;
    for (std::string_view line : split(text, '\n')) {
      const std::string keyword = lowerCase(takeWord(line));
      if (keyword == "newmtl") material = trim(line);
      if (keyword != "kd") continue;
      const auto r = meshNumber(takeWord(line)), g = meshNumber(takeWord(line));
      const auto b = meshNumber(takeWord(line));
      if (r) colors[material] = Vec3f(Vec3d(*r, g.value_or(*r), b.value_or(*r)));
    }
  }
  return colors;
}

}  // namespace spindrift
