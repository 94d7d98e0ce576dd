#include "engine/io/stl.h"

#include <fmt/core.h>

#include <cstring>

#include "engine/core/error.h"
#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/io/mesh_text.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

constexpr size_t kHeaderBytes = 84, kFacetBytes = 50;

std::vector<Vec3d> binaryCorners(std::string_view bytes, size_t facets) {
  std::vector<Vec3d> corners;
  corners.reserve(3 * facets);
  for (size_t i = 0; i < facets; ++i) {
    std::array<float, 12> v{};
    std::memcpy(v.data(), &bytes[kHeaderBytes + i * kFacetBytes], sizeof v);
    for (size_t at = 3; at < v.size(); at += 3) corners.emplace_back(v[at], v[at + 1], v[at + 2]);
  }
  return corners;
}

std::vector<Vec3d> textCorners(const fs::path& path, std::string_view text) {
  std::vector<Vec3d> corners;
  size_t number = 0;
  bool inFacet = false, ended = false;
  for (std::string_view line : split(text, '\n')) {
    ++number;
    const std::string keyword = lowerCase(takeWord(line));
    if (keyword == "facet" || keyword == "endfacet") inFacet = keyword == "facet";
    if (keyword == "facet" || keyword == "endsolid") ended = keyword == "endsolid";
    if (keyword == "endfacet" && corners.size() % 3 != 0) {
      throw fileError(path, number, "the facet does not have three vertices");
    }
    if (keyword != "vertex") continue;
    Vec3d& corner = corners.emplace_back(0);
    for (int axis = 0; axis < 3; ++axis) {
      const std::optional<double> x = meshNumber(takeWord(line));
      if (!x) throw fileError(path, number, "the vertex does not have three numbers");
      corner[axis] = *x;
    }
  }
  if (inFacet || corners.size() % 3 != 0 || (!ended && !corners.empty())) {
    throw fileError(path, "it is cut short before 'endsolid'; export or copy it again");
  }
  return corners;
}

}  // namespace

Mesh readStl(const fs::path& path) {
  const std::string bytes = readBytes(path);
  uint32_t facets = 0;
  if (bytes.size() >= kHeaderBytes) std::memcpy(&facets, &bytes[kHeaderBytes - 4], sizeof facets);
  const size_t needed = kHeaderBytes + facets * kFacetBytes;
  // Binary files too may begin with "solid", so it is the size that tells them apart.
  std::string head = lowerCase(std::string_view(bytes).substr(0, 4096));
  std::erase(head, '\0');  // UTF-16.
  const bool isText =
      (facets == 0 || bytes.size() < needed) && head.find("facet") != std::string::npos;
  if (!isText && facets > 0 && bytes.size() < needed) {
    throw fileError(path, fmt::format("it is not STL, or it is cut short: its {} faces need {} "
                                      "bytes, and it has {}; export or copy it again",
                                      facets, needed, bytes.size()));
  }
  Mesh mesh{isText ? textCorners(path, readMeshText(path)) : binaryCorners(bytes, facets)};
  if (mesh.positions.empty()) throw fileError(path, "it has no faces");
  for (uint32_t i = 0; i < mesh.positions.size(); i += 3) {
    const Vec3d sum = mesh.positions[i] + mesh.positions[i + 1] + mesh.positions[i + 2];
    if (!std::isfinite(sum.x + sum.y + sum.z)) {
      throw fileError(path, fmt::format("face {} has a position that is not finite", i / 3 + 1));
    }
    mesh.triangles.push_back({i, i + 1, i + 2});
  }
  return mesh;
}

}  // namespace spindrift
