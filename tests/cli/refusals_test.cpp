#include <gmock/gmock.h>

#include "engine/core/read_file.h"
#include "tests/cli/program.h"

namespace spindrift::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Refusals : public Program {
 protected:
  Refusals() { writeScene(kSmallShot); }
};

TEST_F(Refusals, AWrongCallExitsWithTwo) {
  expectRefusal("exprot shot.spin", 2, {"did you mean 'export'?"});
  expectRefusal("export shot.spin mesh", 2, {"--output"});
  expectRefusal("export shot.spin -o a.ply", 2, {"whole shot", ".usdc", "NODE"});
  expectRefusal("export shot.spin mesh -o a.ply", 2, {"3 frames", "####"});
  expectRefusal("export shot.spin mesh -o a.ply --frames one", 2, {"--frames", "one"});
  expectRefusal("export shot.spin mesh -o a.ply --frames 1 --threads 0", 2, {"--threads"});
  expectRefusal("info shot.spin sea --set wind", 2, {"node.param=VALUE"});
  expectRefusal("info shot.spin sea --colour", 2, {"--colour"});
  expectRefusal("render shot.spin -o a.png --frames 1 --size 640", 2, {"WxH"});
  expectRefusal("render shot.spin -o a.png --frames 1 --view wire", 2, {"'wireframe'"});
  const std::string view = "render shot.spin -o a.png --frames 1 --size 64x36 --view ";
  expectRefusal(view + "x-ray", 2, {"beauty", "source", "blend-weight", "caustics", "difference"});
  expectRefusal(view + "caustics:deep", 2, {"depth in metres", "'deep'"});
  expectRefusal(view + "fold:2", 2, {"takes nothing"});
  expectRefusal(view + "attribute", 2, {"attribute:cutoff"});
  expectRefusal(view + "attribute:foam", 1, {"'foam'", "velocity"});
  expectRefusal(view + "fold --range 1,1", 2, {"must rise"});
  expectRefusal(view + "slice --slice w=1", 2, {"z=-4"});
  expectRefusal(view + "difference", 2, {"--against"});
  expectRefusal(view + "difference --against ball.radios=1", 1, {"'radius'"});
}

TEST_F(Refusals, AnExportNeverReplacesItsOwnInput) {
  writeScene(
      R"("box": {"type": "shape.box"}, "in": {"type": "file.mesh", "params": {"path": "a.ply"}})");
  for (int time = 0; time < 2; ++time)
    ASSERT_EQ(run("export shot.spin box --frames 1 -o a.ply").status, 0);
  const std::string before = readBytes(folder / "a.ply");
  EXPECT_THAT(
      before,
      HasSubstr(
          "float z\nproperty float nx\nproperty float ny\nproperty float nz\nproperty float vx"));
  expectRefusal("export shot.spin in --frames 1 -o ./a.ply --set in.units=cm", 1,
                {"a.ply", "'in'", "replace"});
  EXPECT_EQ(readBytes(folder / "a.ply"), before);
}

TEST_F(Refusals, APictureOfNothingIsWarnedOf) {
  writeScene(R"("cam": {"type": "camera"})");
  EXPECT_THAT(run("render shot.spin --frames 1 -o a.png --size 32x18").err, HasSubstr("sky alone"));
}

TEST_F(Refusals, BadSettingsNameTheFileNodeParameterAndCause) {
  const std::string call = "export shot.spin mesh --frames 1 -o out/a.ply --set ";
  expectRefusal(call + "sea.wind_sped=3", 1, {"shot.spin", "'sea'", "'wind_sped'", "'wind_speed'"});
  expectRefusal(call + "sea.wind_speed=-3", 1, {"shot.spin", "'sea'", "'wind_speed'", "minimum"});
  expectRefusal(call + "sea.depth=inf", 1, {"shot.spin", "'sea'", "'depth'", "finite"});
  expectRefusal(call + "see.depth=5", 1, {"shot.spin", "'see'", "'sea'"});
  expectRefusal(call + "cam.look_at=0,4,20", 1, {"shot.spin", "'cam'", "'look_at'"});
  expectRefusal("export shot.spin mesh --frames 1 -o a.fbx", 1, {"a.fbx", ".ply"});
  expectRefusal("export shot.spin sea --frames 1 -o a.ply", 1, {"'sea'", "water.mesh"});
  expectRefusal("export shot.spin cam --frames 1 -o a.vdb", 1, {"'cam' gives a camera"});
  expectRefusal("render shot.spin --frames 1 -o a.png --camera sea", 1, {"a camera is needed"});
  expectRefusal("nodes ocean.swel", 1, {"'ocean.swell'"});
  expectRefusal("shot.spin", 1, {"display"});
}

TEST_F(Refusals, AMeshTooLargeForMemoryIsRefusedBeforehand) {
  expectRefusal(
      "export shot.spin mesh --frames 1 -o a.ply --set mesh.cell_pixels=0.01 "
      "--set mesh.voxel_size=0.0001 --set cam.resolution=[8000,4000]",
      1, {"shot.spin", "'mesh'", "memory"});
}

TEST_F(Refusals, BadFilesAreNamed) {
  expectRefusal("info absent.spin sea", 1, {"absent.spin: no such file"});
  expectRefusal("probe shot.spin sea --points absent.csv", 1, {"absent.csv: no such file"});
  ASSERT_EQ(run("export shot.spin ball --frames 1 -o rock.1.vdb").status, 0);
  const std::string whole = readBytes(folder / "rock.1.vdb");
  folder.write("cut.vdb", whole.substr(0, whole.size() / 2));
  folder.write("cut.spin", readBytes(folder / "shot.spin").substr(0, 100));
  expectRefusal("info cut.spin sea", 1, {"cut.spin", "truncated"});

  writeScene(R"("rock": {"type": "file.volume", "params": {"path": "rock.#.vdb"}})");
  expectRefusal("export shot.spin rock -o a.#.ply", 1, {"'rock'", "'path'", "rock.2.vdb: no such"});
  expectRefusal("info shot.spin rock --set rock.path=cut.vdb", 1, {"'rock'", "'path'", "cut.vdb"});
  writeScene(R"("a\nb": {"type": "ocean.add", "inputs": {"oceans": ["a\nb"]}})");
  expectRefusal("info shot.spin", 1, {"shot.spin", "cycle"});
}

TEST_F(Refusals, SetCanMendAValueThatIsOutOfRange) {
  writeScene(R"("sea": {"type": "ocean.spectrum", "params": {"choppiness": 11}})");
  expectRefusal("info shot.spin sea", 1, {"'choppiness'", "maximum is 10"});
  EXPECT_EQ(run("info shot.spin sea --set sea.choppiness=10").status, 0);
}

TEST_F(Refusals, AWriteThatFailsLeavesTheOldFile) {
  folder.write("a.ply", "old");
  const Outcome outcome = run({"export", "shot.spin", "mesh", "--frames", "1", "-o", "a.ply"},
                              {"prlimit", "--fsize=20000"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("a.ply: cannot be written"));
  EXPECT_THAT(files(), ElementsAre("a.ply", "shot.spin"));
  EXPECT_EQ(readBytes(folder / "a.ply"), "old");
}

}  // namespace
}  // namespace spindrift::test
