#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/cli/program.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

class SplashCommand : public Program {
 protected:
  nlohmann::json factsOn(const std::string& file) {
    return nlohmann::json::parse(run("info " + file + " --json").out);
  }
};

TEST_F(SplashCommand, SetsUpAChainThatExportsTwoMeshesOrOneWater) {
  writeScene(R"("sea": {"type": "ocean.swell", "params": {"height": 0.05}},
      "cam": {"type": "camera", "params": {"resolution": [160, 90], "far": 100, "position": [0, 2, 4]}},
      "hero": {"type": "prop.swimmer"})");
  const Outcome made = run("splash shot.spin hero -o fx.spin --voxel-size 0.05");
  ASSERT_EQ(made.status, 0) << made.err;
  EXPECT_THAT(made.out, HasSubstr("litres a second from sea"));
  ASSERT_EQ(run("export fx.spin hero_blur -o now.ply --frames 3").status, 0);
  ASSERT_EQ(run("export fx.spin hero_blur:previous -o before.ply --frames 3").status, 0);
  const auto now = factsOn("now.ply"), before = factsOn("before.ply");
  EXPECT_GT(now["faces"], 1000);
  EXPECT_NE(now["bounds"], before["bounds"]);
  EXPECT_THAT(run("splash fx.spin hero").err, HasSubstr("has a splash already"));
  EXPECT_THAT(run("splash shot.spin cam").err, HasSubstr("no mesh"));

  ASSERT_EQ(run("splash shot.spin hero -o one.spin --voxel-size 0.05 --union").status, 0);
  EXPECT_THAT(run("info one.spin hero_mesh --frames 3").out,
              HasSubstr("hero_water, sea, hero_surface"));
}

TEST_F(SplashCommand, ASkinnedWalkerWadesAndSplashesWithTheDefaults) {
  SKIP_WITHOUT_SAMPLES();
  writeScene(R"("sea": {"type": "ocean.swell", "params": {"height": 0}},
      "walk": {"type": "file.mesh", "params": {"path": ")" +
             samplePath("meshes/CesiumMan.glb").string() + R"("}},
      "man": {"type": "transform", "inputs": {"mesh": "walk"}, "params": {"translate": [0, -0.3, 0]}})");
  ASSERT_EQ(run("splash shot.spin man -o fx.spin").status, 0);
  const auto splash = nlohmann::json::parse(run("info fx.spin man_blur --frames 8 --json").out);
  EXPECT_GT(splash["faces"], 1000);
  EXPECT_GT(splash["bounds"][1][1], 0.03);
  EXPECT_EQ(factsOn(samplePath("particles/dam_break_24389.bgeo").string())["points"], 24389);
}

}  // namespace
}  // namespace spindrift::test
