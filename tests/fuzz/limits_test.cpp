// The limits of docs/limits.md that readers hold to, and inputs that are long in one way. A reader
// that took the square of their length would not end before the test is stopped.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/graph/scene_file.h"
#include "engine/io/obj.h"
#include "engine/nodes/node_list.h"
#include "tests/fuzz/targets.h"
#include "tests/support/errors.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

std::string outcome(std::string_view target, std::string_view bytes) {
  const FuzzTarget& found = fuzzTarget(target);
  return errorOf([&] { found.read(bytes); });
}

/// The pattern over and over, with {0} counting from 0 and {1} from 1.
std::string repeated(size_t count, std::string_view pattern) {
  std::string text;
  for (size_t i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, i + 1);
  return text;
}

LoadedScene sceneOf(const std::string& nodes) {
  return parseScene(R"({"spindrift": 1, "nodes": {)" + nodes + R"("last": {"type": "camera"}}})",
                    builtInNodes(), "");
}

TEST(Limits, ASceneHasAHundredThousandNodes) {
  EXPECT_EQ(sceneOf(repeated(5000, R"("n{0}": {{"type": "camera"}},)")).document.nodes.size(),
            5001);
  EXPECT_THAT(errorOf([] { sceneOf(repeated(100'000, R"("n{0}": {{}},)")); }),
              HasSubstr("more than 100000 nodes"));
}

TEST(Limits, ASceneIsAHundredMegabytes) {
  EXPECT_THAT(errorOf([] { parseScene(std::string(100'000'001, '['), builtInNodes(), ""); }),
              HasSubstr("over 100 MB"));
}

TEST(Limits, ASceneNestsSixtyFourDeep) {
  const auto nested = [](size_t depth) {
    return R"({"spindrift": 1, "studio": )" + std::string(depth - 1, '[') +
           std::string(depth - 1, ']') + "}";
  };
  EXPECT_EQ(outcome("scene", nested(64)), "no error");
  EXPECT_THAT(outcome("scene", nested(65)), HasSubstr("nested more than 64 deep"));
  EXPECT_THAT(outcome("scene", nested(1'000'000)), HasSubstr("nested more than 64 deep"));
}

TEST(Limits, ANameHasAThousandCharacters) {
  const auto named = [](size_t length) {
    return errorOf([&] { sceneOf('"' + std::string(length, 'a') + R"(": {"type": "camera"},)"); });
  };
  EXPECT_EQ(named(1000), "no error");
  EXPECT_THAT(named(1001), HasSubstr("more than 1000 characters"));
}

TEST(Limits, ASceneOfNothingButProblemsGivesItsFirst) {
  EXPECT_EQ(sceneOf(repeated(500, R"("n{0}": 1,)")).problems.size(), 500);
  EXPECT_THAT(errorOf([] { sceneOf(repeated(20'000, R"("n{0}": 1,)")); }),
              HasSubstr("too many problems to open; the first is: node 'n0': it has no 'type'"));
}

TEST(Limits, ALongCycleIsNamedInShort) {
  const LoadedScene scene =
      sceneOf(repeated(2000, R"("n{0}": {{"type": "transform", "inputs": {{"mesh": "n{1}"}}}},)") +
              R"("n2000": {"type": "transform", "inputs": {"mesh": "n0"}},)");
  ASSERT_EQ(scene.problems.size(), 1);
  EXPECT_THAT(scene.problems[0].cause(), testing::EndsWith("n1981 -> ... -> n0"));
}

TEST(Limits, ATableHas1024Columns) {
  const auto table = [](size_t columns) {
    return "x,y,z,parent" + repeated(columns - 4, ",c{0}a") + "\n0,0,0,-1\n0,0,1,0\n";
  };
  for (const char* target : {"gauges", "particle-table", "cylinders"}) {
    EXPECT_EQ(outcome(target, table(1024)), "no error");
    EXPECT_THAT(outcome(target, table(1025)), HasSubstr("more than 1024 columns"));
  }
}

TEST(Limits, APointHas1024Attributes) {
  const auto refused = HasSubstr("more than 1024 attributes");
  EXPECT_THAT(outcome("ply", "ply\nelement vertex 0\n" + repeated(1025, "property int a{0}\n")),
              refused);
  EXPECT_THAT(outcome("vtk",
                      "# vtk DataFile\n\nASCII\nPOINTS 1 float\n0 0 0\nPOINT_DATA 1\n"
                      "SCALARS a float 1025\n" +
                          repeated(1025, "1 ")),
              refused);
  std::string bgeo = fuzzTarget("bgeo").seeds[0];
  bgeo[27] = 4;  // The third byte of the count of attributes.
  EXPECT_THAT(outcome("bgeo", bgeo), refused);
}

TEST(Limits, AFaceHasTenThousandCorners) {
  // A saw, whose teeth are half a square metre each, on a strip a metre deep.
  const auto saw = [](size_t teeth) {
    return repeated(teeth, "v {0} 0 0\nv {0}.5 0 1\n") +
           fmt::format("v {0} 0 0\nv {0} 0 -1\nv 0 0 -1\nf", teeth) +
           repeated(2 * teeth + 3, " {1}");
  };
  const Mesh mesh = readObj(scratchFile("saw.obj", saw(400)));
  double area = 0;
  for (const Triangle& face : mesh.triangles) {
    const auto& [a, b, c] = face;
    const std::vector<Vec3d>& p = mesh.positions;
    area += (p[b] - p[a]).cross(p[c] - p[a]).length() / 2;
  }
  EXPECT_NEAR(area, 600, 1e-6);
  EXPECT_THAT(outcome("obj", saw(5000)), HasSubstr("more than 10000 corners"));
}

TEST(Limits, AMeshLiesWithinABillionKilometres) {
  EXPECT_EQ(outcome("obj", "v 0 0 0\nv 9e11 0 0\n"), "no error");
  EXPECT_THAT(outcome("obj", "v 0 0 0\nv 2e12 0 0\n"), HasSubstr("vertex 2 is more than 1e+12"));
}

TEST(Limits, LongRunsOfOneThingAreReadInOnePass) {
  constexpr size_t kLong = 2'000'000;
  EXPECT_EQ(outcome("obj", "v 0 0 0" + std::string(kLong, '\r')), "no error");
  EXPECT_EQ(outcome("obj", "v 0 0 0" + repeated(kLong / 4, " \\\n")), "no error");
  EXPECT_THAT(outcome("gauges", "x,z\n0,1" + std::string(kLong, '\'')), HasSubstr("not a finite"));
  EXPECT_THAT(outcome("frames", std::string(kLong / 4, 'a')), HasSubstr("is not a frame"));
  EXPECT_EQ(outcome("weather-chart", "frame,level\n" + repeated(20'000, "{0},5\n")), "no error");
}

}  // namespace
}  // namespace spindrift::test
