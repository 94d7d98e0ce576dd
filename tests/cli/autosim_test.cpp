#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/cli/program.h"

namespace spindrift::test {
namespace {

using AutoSimCommand = Program;

TEST_F(AutoSimCommand, StatesTheDiskThatABakeThenTakesAndExportsWhitewater) {
  writeScene(R"("sea": {"type": "ocean.swell", "params": {"height": 0.2}},
      "cam": {"type": "camera", "params": {"resolution": [160, 90], "far": 300}},
      "boat": {"type": "shape.box", "params": {"size": [3, 1, 2],
               "center": {"keys": [[1, [0, 0, 0], "linear"], [25, [5, 0, 0]]]}}})");
  EXPECT_THAT(run("autosim shot.spin --voxel-size 0.5").out, testing::HasSubstr("of memory"));
  EXPECT_THAT(files(), testing::ElementsAre("shot.spin"));

  const Outcome made = run("autosim shot.spin -o fx/shot.spin --voxel-size 0.5 --json");
  ASSERT_EQ(made.status, 0) << made.err;
  ASSERT_EQ(run("bake fx/shot.spin --cache c").status, 0);
  const double stated = nlohmann::json::parse(made.out)["disk_bytes"];
  const double taken = nlohmann::json::parse(run("cache list --json --cache c").out)["bytes"];
  EXPECT_NEAR(stated / taken, 1, 0.3);

  ASSERT_EQ(run("export fx/shot.spin boat_whitewater -o w.ply --frames 3 --cache c").status, 0);
  const auto spray = nlohmann::json::parse(run("info w.ply --json").out);
  EXPECT_EQ(spray["kind"], "particles");
  EXPECT_THAT(spray["attributes"].dump(),
              testing::AllOf(testing::HasSubstr("kind"), testing::HasSubstr("radius")));
}

}  // namespace
}  // namespace spindrift::test
