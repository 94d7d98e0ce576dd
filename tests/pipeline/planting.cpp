#include "tests/pipeline/planting.h"

#include <fmt/core.h>

#include <map>

#include "engine/core/atomic_file.h"
#include "engine/core/random.h"
#include "engine/core/text.h"
#include "engine/geometry/primitives.h"
#include "engine/graph/edits.h"
#include "engine/graph/scene_file.h"
#include "engine/io/obj.h"
#include "engine/io/vdb.h"
#include "engine/nodes/node_list.h"
#include "tests/support/volumes.h"

namespace spindrift::test {
namespace {

constexpr double kVoxel = 0.1, kCell = 0.05;

Volume volumeOf(const std::function<double(const Vec3d&)>& value,
                const Box3i& voxels = {Vec3i(-16), Vec3i(15)}) {
  return levelSetOf(value, voxels, Mat4d().setScale(kVoxel));
}

double ball(const Vec3d& p) { return p.length() - 0.97; }

void writeVolumes(const std::filesystem::path& folder) {
  writeVdb(folder / "ball.vdb", volumeOf(ball));
  writeVdb(folder / "cut.vdb", volumeOf(ball, {Vec3i(-16), {15, 15, 7}}));
  writeVdb(folder / "scaled.vdb", volumeOf([](const Vec3d& p) { return ball(p) / 5; }));
  writeVdb(folder / "binary.vdb",
           volumeOf([](const Vec3d& p) { return ball(p) < 0 ? -0.25 : 0.25; }));
  writeVdb(folder / "coarse.vdb", ballVolume({0, 0, 0}, 0.97, 0.3));
  writeVdb(folder / "specks.vdb", volumeOf([](const Vec3d& p) {
             const Vec3d corner(std::abs(p.x), p.y, std::abs(p.z));
             return std::min(ball(p), (corner - Vec3d(1.1)).length() - 0.11);
           }));
  Volume holed = volumeOf(ball);
  holed.values.leaves.at({8, 0, 0})[offsetInLeaf({9, 1, 1})] =
      std::numeric_limits<float>::quiet_NaN();
  writeVdb(folder / "nan.vdb", holed);
  for (int frame = 1; frame <= 2; ++frame) {
    Volume moving = ballVolume({0.13 * frame, 0, 0}, 0.97, kVoxel);
    moving.velocity = SparseGrid<Vec3f>{Mat4d().setScale(kVoxel), {0.13F * 24, 0, 0}};
    moving.velocity->leaves[Vec3i(0)].fill(moving.velocity->background);
    writeVdb(folder / fmt::format("moving.{:04}.vdb", frame), moving);
  }
}

void writeMeshes(const std::filesystem::path& folder) {
  const Mesh sound = sphereMesh({0, 0, 0}, 1, 3);
  const auto write = [&](const char* name, const std::function<void(Mesh&)>& spoil) {
    Mesh mesh{sound.positions, sound.triangles};
    spoil(mesh);
    writeObj(folder / name, mesh);
  };
  write("sound.obj", [](Mesh&) {});
  write("holed.obj", [](Mesh& mesh) { mesh.triangles.erase(mesh.triangles.begin() + 9); });
  write("flipped.obj", [](Mesh& mesh) { std::ranges::reverse(mesh.triangles[17]); });
  write("finned.obj", [](Mesh& mesh) {
    mesh.triangles.push_back(
        {mesh.triangles[5][0], mesh.triangles[5][1], uint32_t(mesh.positions.size())});
    mesh.positions.emplace_back(2, 2, 2);
  });
}

/// A way to spoil one of a pair of twins, which are called `role` with a 0 or a 1.
struct Fault {
  FlawKind kind;
  std::string role;
  std::string setting;  ///< `param=VALUE`
  std::string blamed;   ///< the parameter, if it is not the one that was set
};

class Planter {
 public:
  explicit Planter(uint64_t seed) : seed_(seed) {}

  Planting plant(const std::filesystem::path& folder) {
    std::vector<Fault> faults = allFaults();
    std::erase_if(faults, [&](const Fault& f) { return f.kind != kind(); });
    const Fault fault = faults[seed_ / 10 % faults.size()];
    role_ = fault.role;
    build();
    LoadedScene scene =
        parseScene(R"({"spindrift": 1, "frames": [1, 2], "nodes": {)" + join(nodes_, ",") + "}}",
                   builtInNodes(), "planted");
    if (!scene.problems.empty()) throw Error(scene.problems.front());
    scene.document.folder = folder;
    Renaming names;
    for (const auto& [name, node] : scene.document.nodes) {
      if (name != "shot") names[name] = fmt::format("n{:x}", randomBits(seed_, ++draws_) >> 24);
    }
    const Document clean = renameNodes(scene.document, names);
    const std::string node = names.at(fault.role + (between(0, 1) < 0.5 ? "0" : "1"));
    const std::string assignment = node + '.' + fault.setting;
    return {clean,
            applyAssignment(clean, builtInNodes(), assignment),
            fault.kind,
            node,
            fault.blamed.empty() ? fault.setting.substr(0, fault.setting.find('=')) : fault.blamed,
            fmt::format("{} ({}, {})", assignment, fault.role, clean.at(node).type)};
  }

 private:
  FlawKind kind() const { return static_cast<FlawKind>(seed_ % 10); }

  double between(double low, double high) {
    return std::lerp(low, high, randomUnit(seed_, ++draws_));
  }
  double either(double value) { return between(0, 1) < 0.5 ? value : -value; }

  std::vector<Fault> allFaults() {
    using enum FlawKind;
    using fmt::format;
    return {
        {Seam, "blend", format("height_offset={}", either(between(0.25, 0.8)))},
        {Seam, "lift", format("translate=[0, {}, 0]", either(between(0.25, 0.8)))},
        {Undersampled, "mesh", format("voxel_size={}", between(1, 2.5))},
        {Undersampled, "ball", format("radius={}", between(0.002, 0.008))},
        {Fold, "sea", format("choppiness={}", between(5.5, 8))},
        {Fold, "swell", format("choppiness={}", between(7, 9))},
        {Fold, "swell", format("height={}", between(9, 11))},
        {Fold, "bands", format("gain={}", between(7, 9))},
        {ThinSheet, "plate", format("size=[1.5, {}, 1.2]", between(0.01, 0.06))},
        {ThinSheet, "erode", format("distance={}", -between(0.275, 0.29))},
        {ThinSheet, "hollow", format("radius={}", between(0.94, 0.97))},
        {Debris, "ball", format("radius={}", between(0.05, 0.11))},
        {Debris, "volume", "path=specks.vdb", "despeckle"},
        {Debris, "shrink", format("scale=[{0}, {0}, {0}]", between(0.07, 0.13))},
        {Clipped, "sampled", format("band={}", between(0.2, 0.27))},
        {Clipped, "sampled", "band=0"},
        {Clipped, "volume", "path=cut.vdb"},
        {BadField, "volume", "path=nan.vdb", "repair"},
        {BadField, "volume", "path=scaled.vdb", "redistance"},
        {StairStep, "sampled", format("voxel_size={}", between(0.22, 0.35))},
        {StairStep, "volume", "path=binary.vdb", "smoothing"},
        {StairStep, "volume", "path=coarse.vdb", "smoothing"},
        {Flicker, "ball",
         format(R"(radius={{"keys": [[0, 0.5, "step"], [2, {}], [30, 1]]}})", between(0.7, 0.9))},
        {Flicker, "sea", R"(seed={"keys": [[1, 1, "linear"], [11, 11]]})"},
        {Flicker, "moving", format("velocity_scale={}", between(0, 1) < 0.5 ? -1 : 1.0 / 24)},
        {Topology, "model", "path=holed.obj", "fill_holes"},
        {Topology, "model", "path=flipped.obj", "repair"},
        {Topology, "model", "path=finned.obj", "repair"},
    };
  }

  std::string add(const std::string& name, std::string_view type, const std::string& params,
                  const std::string& inputs = "") {
    nodes_.push_back(fmt::format(R"("{}": {{"type": "{}", "params": {{{}}}, "inputs": {{{}}}}})",
                                 name, type, params, inputs));
    return '"' + name + '"';
  }

  /// The next free place above the sea.
  std::string place() {
    const int row = places_ / 4, column = places_ % 4;
    ++places_;
    return fmt::format("[{}, {}, {}]", 4 * column - 6 + between(-0.3, 0.3), between(4.5, 5),
                       -4 * row + between(-0.3, 0.3));
  }

  /// The faulty role's nodes are always there, and the others now and then.
  bool wants(std::initializer_list<std::string_view> roles, double odds) {
    return between(0, 1) < odds || std::ranges::count(roles, role_) > 0;
  }

  std::string addOceans() {
    using fmt::format;
    std::vector<std::string> oceans;
    for (const std::string i : {"0", "1"}) {
      const std::string sea = add(
          "sea" + i, "ocean.spectrum",
          format(
              R"("wind_speed": {}, "fetch_km": 12, "choppiness": {}, "seed": {}, "direction": {}, "smallest_wave": 0.8)",
              between(5, 7), between(0.7, 1.1), draws_, between(0, 360)));
      oceans.push_back(add("bands" + i, "ocean.bands", format(R"("gain": {})", between(0.8, 1.1)),
                           R"("ocean": )" + sea));
      oceans.push_back(
          add("swell" + i, "ocean.swell",
              format(R"("height": {}, "period": {}, "choppiness": {}, "direction": {})",
                     between(0.8, 1), between(3, 3.4), between(0.6, 0.9), between(0, 360))));
    }
    return add("ocean", "ocean.add", "", format(R"("oceans": [{}])", join(oceans, ",")));
  }

  std::string addBlends(std::string water) {
    using fmt::format;
    for (const std::string i : {"0", "1"}) {
      const std::string cut =
          add("cut" + i, "ocean.cut",
              format(R"("center": [{}, 0, 3], "size": [8, 7, 8], "voxel_size": 0.2)",
                     i == "0" ? -5 : 5),
              R"("ocean": "ocean")");
      const std::string lift =
          add("lift" + i, "levelset.transform",
              format(R"("translate": [0, {}, 0])", between(-0.01, 0.01)), R"("surface": )" + cut);
      water = add(
          format("blend{}", i), "water.blend",
          format(R"("width": {}, "height_offset": {})", between(1.8, 2.4), between(-0.01, 0.01)),
          format(R"("ocean": {}, "regions": [{}])", water, lift));
    }
    return water;
  }

  void addSolids(std::vector<std::string>& parts) {
    using fmt::format;
    const auto twins = [&](std::initializer_list<std::string_view> roles, double odds,
                           const auto& make) {
      if (!wants(roles, odds)) return;
      for (const std::string i : {"0", "1"}) parts.push_back(make(i));
    };
    const auto sphere = [&](const std::string& name, const std::string& center, double radius) {
      return add(name, "shape.sphere", format(R"("center": {}, "radius": {})", center, radius));
    };
    const auto offset = [&](const std::string& name, const std::string& of, double distance) {
      return add(name, "levelset.offset", format(R"("distance": {})", distance),
                 R"("surface": )" + of);
    };
    twins({}, 1,
          [&](const std::string& i) { return sphere("rock" + i, place(), between(0.4, 0.6)); });
    twins({"ball"}, 0.5,
          [&](const std::string& i) { return sphere("ball" + i, place(), between(0.4, 0.8)); });
    twins({"plate"}, 0.3, [&](const std::string& i) {
      return add("plate" + i, "shape.box",
                 format(R"("center": {}, "size": [1.5, {}, 1.2])", place(), between(0.2, 0.6)));
    });
    twins({"erode"}, 0.2, [&](const std::string& i) {
      return offset(
          "erode" + i,
          add("slab" + i, "shape.box", format(R"("center": {}, "size": [2, 0.6, 1.6])", place())),
          between(-0.15, 0.1));
    });
    twins({"shrink"}, 0.2, [&](const std::string& i) {
      return add(
          "shrink" + i, "levelset.transform",
          format(R"("translate": {0}, "scale": [{1}, {1}, {1}])", place(), between(0.6, 0.9)),
          R"("surface": )" + sphere("bead" + i, "[0, 0, 0]", 0.8));
    });
    twins({"hollow"}, 0.1, [&](const std::string& i) {
      const std::string center = place();
      return add("shell" + i, "levelset.subtract", "",
                 format(R"("surface": {}, "cutters": [{}])", sphere("outer" + i, center, 1),
                        sphere("hollow" + i, center, between(0.5, 0.75))));
    });
    for (const std::string role : {"volume", "moving"}) {
      twins({role}, 0.1, [&](const std::string& i) {
        return add(role + i, "file.volume",
                   format(R"("path": "{}", "offset": {}, "velocity_scale": {})",
                          role == "moving" ? "moving.####.vdb" : "ball.vdb", place(),
                          between(0.95, 1.05)));
      });
    }
    twins({"sampled"}, 0.05, [&](const std::string& i) {
      const std::string sampled = add(
          "sampled" + i, "levelset.from_mesh",
          format(R"("voxel_size": {}, "band": {})", between(0.07, 0.08), between(0.45, 0.5)),
          R"("mesh": )" + add("form" + i, "shape.sphere",
                              format(R"("center": {}, "radius": 0.7, "divisions": 8)", place())));
      return kind() == FlawKind::Clipped ? offset("grow" + i, sampled, between(0.33, 0.4))
                                         : sampled;
    });
  }

  void build() {
    using fmt::format;
    std::vector<std::string> parts{addOceans()}, meshes;
    if (wants({"blend", "lift"}, 0.05)) parts.front() = addBlends(parts.front());
    addSolids(parts);
    add("water", "levelset.union", "", format(R"("surfaces": [{}])", join(parts, ",")));
    add("cam", "camera",
        format(
            R"("position": [{}, 7, 14], "look_at": [0, 1, 0], "resolution": [400, 225], "far": 30)",
            between(-2, 2)));
    // Cells are as wide as each kind allows, for speed.
    const double pixels = kind() == FlawKind::StairStep ? 3
                          : kind() == FlawKind::Fold    ? 24
                          : role_ == "sea"              ? 6
                                                        : 16;
    for (const std::string i : {"0", "1"}) {
      if (i == "1" && role_ != "mesh") break;
      meshes.push_back(
          add("mesh" + i, "water.mesh",
              format(R"("voxel_size": {}, "cell_pixels": {})", kCell, pixels * between(0.9, 1.1)),
              R"("surface": "water", "camera": "cam")"));
    }
    if (wants({"model"}, 0.3)) {
      for (const std::string i : {"0", "1"}) {
        meshes.push_back(add("pose" + i, "transform", R"("translate": )" + place(),
                             R"("mesh": )" + add("model" + i, "file.mesh",
                                                 R"("path": "sound.obj", "units": "ft")")));
      }
    }
    add("shot", "shot.merge", "", format(R"("meshes": [{}])", join(meshes, ",")));
  }

  uint64_t seed_;
  int draws_ = 0, places_ = 0;
  std::string role_;
  std::vector<std::string> nodes_;
};

}  // namespace

void writePlantingFiles(const std::filesystem::path& folder) {
  writeVolumes(folder);
  writeMeshes(folder);
}

Planting plant(uint64_t seed, const std::filesystem::path& folder) {
  return Planter(seed).plant(folder);
}

}  // namespace spindrift::test
