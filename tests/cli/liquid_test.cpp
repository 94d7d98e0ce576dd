// Simulations of liquid, from the command line.
#include <gmock/gmock.h>

#include "engine/core/read_file.h"
#include "tests/cli/program.h"

namespace spindrift::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Liquids : public Program {
 protected:
  /// Large enough that every loop is shared between threads.
  Liquids() {
    writeScene(R"(
      "column": {"type": "shape.box", "params": {"center": [-0.5, 0, 0], "size": [2, 1, 3]}},
      "rock": {"type": "shape.sphere", "params": {"radius": 0.3, "center": {"keys": [[1, [1, 0, 0]], [9, [0, 0, 0]]]}}},
      "ball": {"type": "shape.sphere", "params": {"radius": 0.2, "divisions": 4, "center": [0, 0.5, 1]}},
      "body": {"type": "liquid.body", "inputs": {"mesh": "ball"}},
      "tank": {"type": "liquid.tank", "inputs": {"water": "column", "colliders": ["rock"], "bodies": ["body"]},
               "params": {"center": [0, 0.25, 0], "size": [3, 1.5, 3], "voxel_size": 0.05}})");
  }
};

TEST_F(Liquids, AKilledBakeResumesToTheSameBytesOnAnyNumberOfThreads) {
  ASSERT_EQ(run("export shot.spin tank --frames 6 -o whole.ply --threads 1 --cache one").status, 0);
  const std::string killOnceStarted =
      R"sh("$0" "$@" & while kill -0 $! && [ "$(find two -name '*.spincache' | wc -l)" -lt 2 ]
                                           do sleep 0.01; done; kill -9 $!; wait $!)sh";
  EXPECT_EQ(run({"bake", "shot.spin", "--frames", "1-100", "--threads", "2", "--cache", "two"},
                {"sh", "-c", killOnceStarted})
                .status,
            128 + 9);
  EXPECT_THAT(run("info shot.spin tank --frames 2 --cache two").out, HasSubstr("current"));
  ASSERT_EQ(run("export shot.spin tank --frames 6 -o resumed.ply --threads 2 --cache two").status,
            0);
  EXPECT_GT(readBytes(folder / "whole.ply").size(), 1e6);
  EXPECT_TRUE(readBytes(folder / "whole.ply") == readBytes(folder / "resumed.ply"));
}

TEST_F(Liquids, ATankExportsParticlesAndVolumesAndServesAsASurface) {
  folder.write("gauges.csv", "x,z\n-1,0\n1.4,1\n");
  EXPECT_THAT(run("probe shot.spin tank --frames 1 --points gauges.csv").out,
              AllOf(testing::ContainsRegex("1,-1,0,0\\.(50|499)"), HasSubstr("1,1.4,1,nan")));
  EXPECT_THAT(run("info shot.spin tank --frames 1 --json").out, HasSubstr("\"volume\":5.98"));
  run("export shot.spin tank --frames 1 -o a.ply");
  EXPECT_THAT(run("info a.ply").out, AllOf(HasSubstr("particles"), HasSubstr("velocity")));
  EXPECT_THAT(readBytes(folder / "a.ply").substr(0, 400), testing::Not(HasSubstr("nx")));
  run("export shot.spin tank --frames 1 -o a.vdb");
  EXPECT_THAT(run("info a.vdb").out, AllOf(HasSubstr("level set"), HasSubstr("vel")));
  run("export shot.spin tank:surface --frames 1 -o b.ply");
  EXPECT_THAT(run("info b.ply").out, HasSubstr("Volume           5.9"));
  EXPECT_EQ(run("inspect shot.spin tank --frames 1 --fail-on error").status, 0);
}

}  // namespace
}  // namespace spindrift::test
