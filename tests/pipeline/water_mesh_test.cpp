// A water mesh through the graph: its settings, what refines it, its maps, and its cache entry.
#include "engine/core/read_file.h"
#include "engine/graph/cache_status.h"
#include "engine/io/ply.h"
#include "engine/meshing/octave_maps.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/ocean/ocean_frame.h"
#include "engine/pipeline/crop_staging.h"
#include "engine/pipeline/export.h"
#include "engine/pipeline/keeping.h"
#include "engine/pipeline/meshers.h"
#include "engine/pipeline/still.h"
#include "tests/pipeline/exr_file.h"
#include "tests/pipeline/little_shot.h"
#include "tests/support/errors.h"

namespace spindrift {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Lines = std::vector<std::string>;

class WaterMesh : public test::LittleShot {
 protected:
  WaterMesh() { set("cam.resolution=[160, 90]"); }

  void add(const std::string& name, const std::string& type,
           const std::map<std::string, std::string>& inputs = {}) {
    document = addNode(document, name, {type});
    for (const auto& [input, from] : inputs) wire(from, name, input);
  }

  void wire(const std::string& from, const std::string& node, const std::string& input) {
    document = connect(document, registry, {from}, node, input);
  }

  std::shared_ptr<const Mesh> meshOf(const std::string& node, double frame = 1) {
    return evaluator.evaluate<Mesh>({document, frame}, {node});
  }

  void useDisk(uint64_t limit = 1 << 30) { evaluator.useDisk({folder / "cache", limit}); }

  /// The state of the node's entry, and then each change.
  Lines statusOf(const std::string& node = "mesh", double frame = 1) {
    const CacheStatus status = evaluator.cacheStatus({document}, node, {&frame, 1}).front();
    Lines lines{status.word()};
    for (const Change& change : status.changes) lines.push_back(change.text());
    return lines;
  }
};

TEST_F(WaterMesh, ALockedCameraDicesAsAtItsFrameAndOnlyThatFrameIsInTheKey) {
  set(R"(cam.position={"keys": [[1, [0, 2, 11]], [20, [9, 3, 11]], [40, [30, 2, 11]]]})");
  set("sea.height=0");
  const auto atTwenty = meshOf("mesh", 20);
  EXPECT_NE(meshOf("mesh", 1)->positions, atTwenty->positions);
  set("mesh.lock_camera=true");
  set("mesh.lock_frame=20");
  EXPECT_EQ(meshOf("mesh", 1)->positions, atTwenty->positions);
  const Key key = evaluator.key({document, 1}, "mesh");
  set(R"(cam.position={"keys": [[1, [5, 5, 5]], [20, [9, 3, 11]]]})");
  EXPECT_EQ(evaluator.key({document, 1}, "mesh"), key);
  set(R"(cam.position={"keys": [[1, [5, 5, 5]], [20, [9, 4, 11]]]})");
  EXPECT_NE(evaluator.key({document, 1}, "mesh"), key);
}

TEST_F(WaterMesh, ItsSettingsAndSourcesAreSeenThroughWhatRefinesIt) {
  add("smooth", "mesh.smooth", {{"mesh", "mesh"}});
  add("dense", "water.detail", {{"mesh", "smooth"}, {"ocean", "sea"}});
  add("moved", "transform", {{"mesh", "dense"}});
  for (const char* setting :
       {"mesh.crop=true", "mesh.crop_center=[1, 0, 2]", "mesh.cell_pixels=5", "mesh.voxel_size=0.3",
        "mesh.band_threshold=2", "mesh.lock_camera=true", "mesh.lock_frame=9",
        R"(cam.fov={"keys": [[1, 30], [9, 80]]})"}) {
    set(setting);
  }
  const MeshSettings settings = meshSettingsOf(evaluator, {document, 3}, "dense");
  EXPECT_EQ(meshSurface(*evaluator.evaluate<Surface>({document}, {"sea"}), 0.1, settings).positions,
            meshOf("mesh", 3)->positions);
  EXPECT_THAT(sourceNodes(document, registry, "moved"), ElementsAre("sea"));
  for (const auto& [node, threshold] : std::map<std::string, double>{{"smooth", 2}, {"dense", 0}}) {
    document.display = node;
    const StageMesh drawn = buildStage(evaluator, {document}, Fidelity::Final).meshes.at(0);
    EXPECT_TRUE(drawn.material == Material::Water && drawn.ocean && drawn.mesh == meshOf(node));
    EXPECT_EQ(drawn.bandThreshold, threshold);
  }
}

TEST_F(WaterMesh, SmoothingIsSteeredByAnAttribute) {
  add("both", "levelset.union", {{"surfaces", "sea"}});
  wire("box", "both", "surfaces");
  wire("both", "mesh", "surface");
  add("smooth", "mesh.smooth", {{"mesh", "mesh"}});
  set("smooth.attribute=source");
  set("smooth.range=[1, 2]");
  const auto before = meshOf("mesh"), after = meshOf("smooth");
  std::map<int, int> moved;
  for (size_t i = 0; i < before->positions.size(); ++i) {
    moved[after->attributes.find<int32_t>(kSource)->at(i)] +=
        before->positions[i] != after->positions[i] ? 1 : 0;
  }
  EXPECT_EQ(moved.at(1), 0);
  EXPECT_GT(moved.at(2), 100);
  set("smooth.attribute=sorce");
  EXPECT_THAT(test::errorOf([&] { meshOf("smooth"); }), HasSubstr("did you mean 'source'"));
}

TEST_F(WaterMesh, DetailGivesAFlatBlendedRegionTheSeasShortWaves) {
  add("pool", "shape.box");
  add("blend", "water.blend", {{"ocean", "sea"}, {"regions", "pool"}});
  add("dense", "water.detail", {{"mesh", "mesh"}, {"ocean", "sea"}});
  wire("blend", "mesh", "surface");
  for (const char* setting :
       {"pool.center=[0, -2, 3]", "pool.size=[12, 4, 12]", "sea.period=1.6", "sea.choppiness=0",
        "mesh.band_threshold=10", "mesh.cell_pixels=3", "mesh.crop=true",
        "mesh.crop_center=[0, 0, 3]", "mesh.crop_size=[4, 2, 4]"}) {
    set(setting);
  }
  EXPECT_LT(meshOf("mesh")->bounds().size().y, 0.002);
  const auto dense = meshOf("dense");
  ASSERT_GT(std::ranges::min(*dense->attributes.find<float>(kBlendWeight)), 0.99);
  const OceanFrame frame(evaluator.evaluate<Ocean>({document}, {"sea"}), 1 / document.fps);
  for (const Vec3d& p : dense->positions) ASSERT_NEAR(p.y, frame.top({{p.x, p.z}}).height, 0.002);
  EXPECT_GT(dense->bounds().size().y, 0.15);
}

/// As a renderer reads a repeating texture: bilinear, with v upward.
float lookUp(const std::vector<float>& map, const Vec3f& place) {
  const double x = 1024.0 * place.x - 0.5, y = 1024.0 * (1 - place.y) - 0.5;
  const auto at = [&](int i, int j) {
    return map[((static_cast<int>(std::floor(y)) + j) & 1023) * 1024 +
               ((static_cast<int>(std::floor(x)) + i) & 1023)];
  };
  return std::lerp(std::lerp(at(0, 0), at(1, 0), fraction(x)),
                   std::lerp(at(0, 1), at(1, 1), fraction(x)), fraction(y));
}

TEST_F(WaterMesh, TheExportedMeshAndMapsAddUpToTheWholeOcean) {
  add("wind", "ocean.spectrum");
  add("patch", "mask.shape");
  add("calm", "ocean.calm", {{"ocean", "wind"}, {"mask", "patch"}});
  set("wind.smallest_wave=1.2");
  set("mesh.band_threshold=4");
  for (const char* setting : {"mesh.cell_pixels=4", "mesh.crop=true", "mesh.crop_center=[0, 0, 3]",
                              "patch.size=[2, 2]", "patch.feather=4"}) {
    set(setting);
  }
  wire("calm", "mesh", "surface");
  add("maps", "water.maps", {{"mesh", "mesh"}, {"ocean", "calm"}});
  for (const char* name : {"a.ply", "a.exr"}) {
    exportNode(evaluator, {document, 45}, {"maps"}, folder / name);
  }
  const Mesh mesh = readPly(folder / "a.ply");
  std::vector<Vec3d> displaced = mesh.positions;
  const auto maps = test::exrChannels(folder / "a.exr");
  for (size_t k = 0; const auto* places = mesh.attributes.find<Vec3f>(octaveName(k)); ++k) {
    for (int axis = 0; axis < 3; ++axis) {
      const std::vector<float>& map = maps.at(octaveName(k) + '.' + "RGB"[axis]);
      for (size_t i = 0; i < displaced.size(); ++i) {
        displaced[i][axis] += (*places)[i].z * lookUp(map, (*places)[i]);
      }
    }
  }
  const OceanFrame frame(evaluator.evaluate<Ocean>({document, 45}, {"calm"}), 1.5);
  double bare = 0, mapped = 0, count = 0;
  for (size_t i = 0; i < displaced.size(); ++i) {
    if (mesh.attributes.find<float>(kCutoff)->at(i) > 4) continue;
    const auto missed = [&](const Vec3d& p) {
      return square(p.y - frame.top({{p.x, p.z}}).height);
    };
    bare += missed(mesh.positions[i]), mapped += missed(displaced[i]), ++count;
  }
  EXPECT_GT(std::sqrt(bare / count), 0.015);
  EXPECT_LT(std::sqrt(mapped / count), 0.001);
}

TEST_F(WaterMesh, AnExportKeepsItWithAPreviewAndAStaleEntrySaysWhatChanged) {
  useDisk();
  set("mesh.cell_pixels=3");
  EXPECT_THAT(statusOf(), ElementsAre("missing"));
  EXPECT_FALSE(cachedPreviewStage(evaluator, {document}));
  exportNode(evaluator, {document}, {"mesh"}, folder / "a.ply");
  EXPECT_THAT(statusOf(), ElementsAre("current"));
  EXPECT_THAT(statusOf("mesh", 2), ElementsAre("missing"));
  Evaluator later(registry);
  later.useDisk({folder / "cache", 1 << 30});
  const size_t light = cachedPreviewStage(later, {document})->meshes.at(0).mesh->triangles.size();
  EXPECT_LT(2 * light, meshOf("mesh")->triangles.size());

  document = renameNode(renameNode(document, "sea", "swell"), "mesh", "water");
  document.file = "moved/elsewhere.spin";
  EXPECT_THAT(statusOf("water"), ElementsAre("current"));
  set("swell.height=0.5");
  set("cam.position=[0, 3, 11]");
  EXPECT_THAT(statusOf("water"), ElementsAre("stale", "swell.height changed from 0.2 to 0.5",
                                             "cam.position changed from [0, 2, 11] to [0, 3, 11]"));
  set("swell.height=0.2");
  set("cam.position=[0, 2, 11]");
  wire("box", "water", "surface");
  EXPECT_THAT(statusOf("water"),
              ElementsAre("stale", "water.surface was wired to 'sea', and is now wired to 'box'"));
}

TEST_F(WaterMesh, AStaleEntryNamesAChangedFileAndIsNotAnotherNodes) {
  useDisk();
  const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 0 -1\nf 1 2 3\n";
  folder.write("a.obj", triangle);
  add("file", "file.mesh");
  set("file.path=a.obj");
  add("smooth", "mesh.smooth", {{"mesh", "file"}});
  add("other", "mesh.smooth", {{"mesh", "file"}});
  set("other.passes=3");
  evaluator.bake({document}, "smooth");
  EXPECT_THAT(statusOf("other"), ElementsAre("missing"));
  folder.write("a.obj", triangle + "v 0 1 0\n");
  EXPECT_THAT(statusOf("smooth"),
              ElementsAre("stale", "file.path names a file, 'a.obj', whose contents changed"));
}

TEST_F(WaterMesh, WhatIsKeptInPassingNeverPushesOutABake) {
  useDisk();
  evaluator.bake({document, 1}, "mesh");
  useDisk(7 * DiskCache({folder / "cache"}).entries().at(0).bytes / 2);
  for (const double frame : {2, 3, 4, 5, 6}) {
    exportNode(evaluator, {document, frame}, {"mesh"}, folder / "a.ply");
  }
  EXPECT_TRUE(evaluator.isBaked({document, 1}, "mesh"));
  EXPECT_FALSE(evaluator.isBaked({document, 2}, "mesh"));
  EXPECT_TRUE(evaluator.isBaked({document, 6}, "mesh"));
}

TEST_F(WaterMesh, TilesWrittenOneByOneAreTheFileThatTheNodeWouldJoin) {
  set("mesh.tiles=5");
  writePly(folder / "joined.ply", *meshOf("mesh"), Lines{"source 0 sea"});
  exportNode(evaluator, {document}, {"mesh"}, folder / "streamed.ply");
  EXPECT_EQ(readBytes(folder / "streamed.ply"), readBytes(folder / "joined.ply"));
  exportNode(evaluator, {document}, {"mesh"}, folder / "t{tile}.ply", {.tiles = 2});
  EXPECT_EQ(
      readPly(folder / "t1.ply").triangles.size() + readPly(folder / "t2.ply").triangles.size(),
      meshOf("mesh")->triangles.size());
}

TEST_F(WaterMesh, ACropTakesThePreviewsPlaceAndLeavesNoGap) {
  document.display = "mesh";
  set("sea.height=1.5");
  set("sea.period=3");
  set("cam.position=[0, 6, 11]");
  set("cam.look_at=[0, 0, 0]");
  set("mesh.band_threshold=1000");  // So the mesh is flat, where the preview has waves.
  const Camera camera = *evaluator.evaluate<Camera>({document}, {"cam"});
  Stage stage = withMeshedCrop(buildStage(evaluator, {document}, Fidelity::Preview), evaluator,
                               {document}, cropOver({{-4, -7}, {4, 5}}), CropQuality::Final);
  stage.meshes.at(0).bandThreshold = 0;
  const HeadlessContext context;
  Renderer renderer;
  renderer.draw(stage, camera, {.passes = true});
  const std::vector<float> passes = renderer.readPasses();
  const auto heightSeen = [&](const Vec3d& point) {
    const Vec3d pixel = camera.project(point);
    const Vec2i at(Vec2d(pixel.x, pixel.y));
    const Vec3d ray = camera.rayThrough(Vec2d(at) + Vec2d(0.5));
    return camera.position.y +
           ray.y / ray.dot(camera.axes().forward) / passes[4 * (at.y * 160 + at.x) + 3];
  };
  double inside = 0, outside = 0;
  for (int z = -6; z <= 2; ++z) {
    inside = std::max(inside, std::abs(heightSeen({0, 0, 1.0 * z})));
    outside = std::max(outside, std::abs(heightSeen({6, 0, 1.0 * z})));
  }
  EXPECT_LT(inside, 0.02);
  EXPECT_GT(outside, 0.5);
  for (size_t pixel = 160 * 20; pixel < 160 * 90; ++pixel) ASSERT_EQ(passes[4 * pixel], 1) << pixel;
}

}  // namespace
}  // namespace spindrift
