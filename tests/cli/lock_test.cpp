#include <gmock/gmock.h>

#include "engine/core/read_file.h"
#include "tests/cli/program.h"

namespace spindrift::test {
namespace {

using Locking = Program;

TEST_F(Locking, KeepsAWakeThroughAnEditAndAClearedCacheAndRetimesIt) {
  writeScene(R"(// A note that a save would lose.
      "sea": {"type": "ocean.swell", "params": {"height": 0.2}},
      "ball": {"type": "shape.sphere", "params": {"center": {"keys": [[1, [0, 0, 0], "linear"], [9, [1, 0, 0]]]}}},
      "wake": {"type": "ocean.wake", "inputs": {"ocean": "sea", "hull": "ball"}, "params": {"detail": 8}})");
  folder.write("p.csv", "x,z\n-7,1\n");
  const auto probe = [&](const std::string& more) {
    const Outcome outcome = run("probe shot.spin wake --points p.csv " + more);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    std::vector<double> row;
    std::istringstream line(outcome.out.substr(outcome.out.find('\n') + 1));
    for (std::string cell; std::getline(line, cell, ',');) row.push_back(std::stod(cell));
    return std::pair(row.at(3), row.at(5));
  };
  const auto [height, rise] = probe("--frames 2");
  ASSERT_EQ(run("lock shot.spin wake").status, 0);
  EXPECT_THAT(readText(folder / "shot.spin.bak"), testing::HasSubstr("A note"));
  ASSERT_EQ(run("cache clear").status, 0);
  EXPECT_EQ(probe("--frames 2 --set ball.radius=2").first, height);

  const auto [slowHeight, slowRise] = probe("--frames 3 --set wake.playback_speed=0.5");
  EXPECT_NEAR(slowHeight, height, 1e-4);
  EXPECT_NEAR(slowRise, rise / 2, 1e-4);

  expectRefusal("lock shot.spin wake", 1, {"wake", "locked already"});
  expectRefusal("lock shot.spin sea", 1, {"sea", "no simulation"});
  ASSERT_EQ(run("lock shot.spin wake --release").status, 0);
  EXPECT_NE(probe("--frames 2 --set ball.radius=2").first, height);
}

}  // namespace
}  // namespace spindrift::test
