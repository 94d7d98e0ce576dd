#include "engine/pipeline/exporting/tile_export.h"

#include <fmt/core.h>

#include <fstream>
#include <utility>

#include "engine/core/error.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/geometry/mesh_points.h"
#include "engine/io/ply_writer.h"
#include "engine/meshing/packing.h"
#include "engine/meshing/tiles.h"

namespace spindrift {
namespace {

/// Meshes that are set aside on disk. The file is never committed, so it goes when this does.
class Spool {
 public:
  explicit Spool(const std::filesystem::path& beside) : file_(beside) {}

  void add(const Mesh& mesh) {
    const std::string bytes = packMesh(mesh);
    file_.write(bytes);
    sizes_.push_back(bytes.size());
  }

  void forEach(const std::function<void(const Mesh&)>& visit) const {
    std::ifstream stream(file_.temporaryPath(), std::ios::binary);
    for (const size_t size : sizes_) {
      std::string bytes(size, 0);
      if (!stream.read(bytes.data(), std::ssize(bytes))) {
        throw fileError(file_.temporaryPath(), "cannot be read back");
      }
      visit(unpackMesh(bytes));
    }
  }

 private:
  AtomicFile file_;
  std::vector<size_t> sizes_;
};

}  // namespace

bool hasTileNumber(const std::filesystem::path& pattern) {
  return pattern.native().find(kTileToken) != std::string::npos;
}

std::filesystem::path withTileNumber(const std::filesystem::path& pattern, int tile, int count) {
  const std::string number = fmt::format("{:0{}}", tile, std::to_string(count).size());
  std::string path = pattern.native();
  for (size_t at = 0; (at = path.find(kTileToken, at)) != std::string::npos;) {
    path.replace(at, kTileToken.size(), number);
  }
  return path;
}

void writeTilesAsPly(const std::filesystem::path& path, int count,
                     const std::function<std::shared_ptr<const Mesh>(int tile)>& meshOf,
                     std::span<const std::string> comments, const Progress& progress) {
  Spool points(path), faces(path);
  TileJoiner joiner;
  PlyLayout layout;
  for (int tile = 1; tile <= count; ++tile) {
    const std::shared_ptr<const Mesh> mesh = meshOf(tile);
    Mesh added = joiner.add(*mesh);
    if (layout.points == 0) layout.attributes = chosenPoints(added, {}).attributes;
    layout.points += added.positions.size();
    layout.faces += added.triangles.size();
    layout.floats &= survivesAsFloats(*mesh);
    faces.add({.triangles = std::exchange(added.triangles, {})});
    points.add(added);
  }
  PlyWriter file(path, layout, comments);
  points.forEach([&](const Mesh& mesh) { file.addPoints(mesh, progress); });
  faces.forEach([&](const Mesh& mesh) { file.addFaces(mesh.triangles, progress); });
  file.commit();
}

}  // namespace spindrift
