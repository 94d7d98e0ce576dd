#include "tests/fuzz/targets.h"

#include <fstream>

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "tests/support/files.h"

namespace spindrift::test {

const std::vector<FuzzTarget>& fuzzTargets() {
  static const std::vector<FuzzTarget> all = [] {
    std::vector<FuzzTarget> targets;
    for (const auto family : {sceneTargets, tableTargets, meshTargets, storeTargets}) {
      std::ranges::move(family(), std::back_inserter(targets));
    }
    return targets;
  }();
  return all;
}

const FuzzTarget& fuzzTarget(std::string_view name) {
  std::vector<std::string> names;
  for (const FuzzTarget& target : fuzzTargets()) {
    if (target.name == name) return target;
    names.push_back(target.name);
  }
  throw Error("there is no target '" + std::string(name) + "'; " + suggest(name, names));
}

std::filesystem::path scratchFile(std::string_view name, std::string_view bytes) {
  static const ScratchFolder folder;
  std::filesystem::path path = folder / name;
  std::filesystem::create_directories(path.parent_path());
  std::filesystem::remove(path);  // Some file systems wait for the disk when a file is truncated.
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

void ensureSound(const Mesh& mesh) {
  const size_t points = mesh.positions.size();
  for (const Vec3d& p : mesh.positions) {
    ensure(std::isfinite(p.x) && std::isfinite(p.y) && std::isfinite(p.z), "positions are finite");
  }
  for (const Triangle& face : mesh.triangles) {
    ensure(std::ranges::max(face) < points, "faces use points that exist");
  }
  for (const Attribute& attribute : mesh.attributes) {
    ensure(std::visit([](const auto& values) { return values.size(); }, attribute.values) == points,
           "an attribute has a value for each point");
  }
}

Mesh seedMesh() {
  Mesh mesh{{{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0.5, 1}}, {{0, 2, 1}, {0, 3, 2}}};
  mesh.attributes.set(kNormal, std::vector(4, Vec3f(0, 1, 0)));
  mesh.attributes.set(kRestOffset, std::vector(4, Vec2f(0.5F)));
  mesh.attributes.set(kFold, std::vector<float>{0, 0.25F, 0.5F, 1});
  mesh.attributes.set(kSource, std::vector<int32_t>{0, 1, 2, 3});
  return mesh;
}

}  // namespace spindrift::test
