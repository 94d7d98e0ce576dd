#include "engine/pipeline/staging.h"

#include "engine/io/image.h"
#include "tests/pipeline/little_shot.h"

namespace spindrift {
namespace {

using Staging = test::LittleShot;

TEST_F(Staging, AMergeIsPreviewedWithoutMeshingAndItsMeshesAreSolid) {
  const Stage preview = buildStage(evaluator, {document}, Fidelity::Preview);
  EXPECT_FALSE(evaluator.isCached(evaluator.key({document}, "mesh")));
  EXPECT_EQ(preview.oceans.size(), 1);
  ASSERT_EQ(preview.meshes.size(), 1);
  EXPECT_EQ(preview.meshes[0].material, Material::Clay);

  ASSERT_TRUE(hasFinalStage(document, registry));
  const Stage final = buildStage(evaluator, {document}, Fidelity::Final);
  EXPECT_TRUE(final.oceans.empty());
  ASSERT_EQ(final.meshes.size(), 2);
  EXPECT_EQ(final.meshes[0].material, Material::Water);
}

TEST_F(Staging, ANodeOfUnknownTypeHasNoFinalStage) {
  document.nodes["kelp"] = std::make_shared<Node>(Node{"future.kelp"});
  document.display = "kelp";
  EXPECT_FALSE(hasFinalStage(document, registry));
}

TEST_F(Staging, AnOceanThatIsCutIsPreviewedAsALightMeshToTheHorizon) {
  document = addNode(document, "pit", {"shape.sphere", {{"radius", {6.0}}}});
  document = addNode(document, "cut",
                     {"levelset.subtract", {}, {{"surface", {{"sea"}}}, {"cutters", {{"pit"}}}}});
  document.display = "cut";
  const Stage preview = buildStage(evaluator, {document}, Fidelity::Preview);
  EXPECT_TRUE(preview.oceans.empty());
  ASSERT_EQ(preview.meshes.size(), 1);
  EXPECT_TRUE(preview.meshes[0].ocean);
  const Mesh& mesh = *preview.meshes[0].mesh;
  EXPECT_NEAR(mesh.bounds().min.y, -6, 0.05);
  EXPECT_GT(mesh.bounds().max.x, 10'000);
  EXPECT_LT(mesh.triangles.size(), 300'000);
}

TEST_F(Staging, OfABlendOnlyTheRegionsAreMeshedAndEachFillsAHoleInTheSea) {
  std::vector<Link> pools;
  for (const double x : {-300.0, 200.0}) {
    pools.push_back({x < 0 ? "west" : "east"});
    document = addNode(
        document, pools.back().node,
        {"shape.box",
         {{"center", {std::vector{x, -1.0, 0.0}}}, {"size", {std::vector{12.0, 3.0, 12.0}}}}});
  }
  document =
      addNode(document, "blend", {"water.blend", {}, {{"ocean", {{"sea"}}}, {"regions", pools}}});
  document.display = "blend";
  const Stage preview = buildStage(evaluator, {document}, Fidelity::Preview);
  EXPECT_EQ(preview.oceans.size(), 1);
  ASSERT_EQ(preview.meshes.size(), 2);
  ASSERT_EQ(preview.seaHoles.size(), 2);
  for (const int i : {0, 1}) {
    const Box3d hole = preview.seaHoles[i], patch = preview.meshes[i].mesh->bounds();
    EXPECT_NEAR(hole.center().x, i == 0 ? -300 : 200, 0.5);
    EXPECT_TRUE(patch.min.x < hole.min.x && patch.max.z > hole.max.z);
    EXPECT_LT(patch.size().x, 15);
    EXPECT_NEAR(patch.max.y, 0.5, 0.1);
  }
}

TEST_F(Staging, TheLookIsTheMergesOrElseTheScenesFirst) {
  EXPECT_EQ(buildStage(evaluator, {document}, Fidelity::Preview).look.sunElevation, 9);
  document.display = "sea";
  EXPECT_EQ(buildStage(evaluator, {document}, Fidelity::Preview).look.sunElevation, 60);
}

TEST_F(Staging, NoParameterOfTheLookMeshesAgain) {
  const Key key = evaluator.key({document}, "mesh");
  const Stage first = buildStage(evaluator, {document}, Fidelity::Final);
  for (const ParamSpec& spec : registry.at("water.look").params) {
    if (spec.type != spindrift::ParamType::Number) continue;
    const Document edited = setParam(document, registry, "dusk", spec.name, {spec.hard.max});
    const Stage stage = buildStage(evaluator, {edited}, Fidelity::Final);
    EXPECT_NE(stage.look, first.look) << spec.name;
    EXPECT_EQ(evaluator.key({edited}, "mesh"), key) << spec.name;
    EXPECT_EQ(stage.meshes[0].mesh, first.meshes[0].mesh) << spec.name;
  }
}

TEST_F(Staging, AnImagePlaneFollowsItsSequenceAndAMissingFrameIsOnlyAWarning) {
  const Key key = evaluator.key({document}, "mesh");
  writePng(folder / "plate.02.png", {2, 1}, std::vector<uint8_t>(8, 255));
  document = addNode(document, "plate", {"camera.image", {}, {{"camera", {{"cam"}}}}});
  set("plate.path=plate.##.png");
  EXPECT_EQ(evaluator.key({document}, "mesh"), key);
  EXPECT_EQ(buildStage(evaluator, {document, 2}, Fidelity::Preview).imagePlanes.size(), 1);

  std::string warning;
  const Observer observer{.onWarning = [&](const auto&, const auto& text) { warning = text; }};
  EXPECT_TRUE(
      buildStage(evaluator, {document, 3, observer}, Fidelity::Preview).imagePlanes.empty());
  EXPECT_THAT(warning, testing::HasSubstr("plate.03.png"));
}

}  // namespace
}  // namespace spindrift
