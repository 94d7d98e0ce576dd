#include "engine/io/skeleton_file.h"

#include <gmock/gmock.h>

#include "engine/strands/trees/assembly.h"
#include "engine/strands/trees/growth.h"
#include "tests/strands/stems.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string kHeader = "ID,parentID,startX,startY,startZ,endX,endY,endZ,radius\n",
                  kFork = "0,-1,0,0,0,0,0,1,0.2\n1,0,0,0,1,0,0,2,0.1\n2,0,0,0,1,0.5,0,1.5,0.05\n";

class SkeletonFile : public testing::Test {
 protected:
  Skeleton read(const std::string& text) {
    return assembled(readCylinderTable(folder.write("tree.csv", text), progress), 0.003);
  }

  ScratchFolder folder;
  std::vector<std::string> warnings;
  Progress progress{{.onWarning = [this](const std::string& text) { warnings.push_back(text); }}};
};

TEST_F(SkeletonFile, KnowsColumnsByNameInAnyOrderAndDialect) {
  const Skeleton clean = read(kHeader + kFork);
  EXPECT_THAT(clean.parents, ElementsAre(-1, 0, 1, 1));
  EXPECT_EQ(clean.positions[3], Vec3d(0.5, 0, 1.5));
  const Skeleton other = read(
      "Plot 7\r\nRADIUS;End Z;End Y;End X;start_z;start_y;start_x;Parent;Id\r\n"
      "0,05;1,5;0;0,5;1;0;0;0;2\r\n0,2;1;0;0;0;0;0;-1;0\r\n0,1;2;0;0;1;0;0;0;1\r\n"
      "Total;4,5;0;0,5;2;0;0;;\r\n");
  EXPECT_EQ(other.positions, clean.positions);
  EXPECT_EQ(other.radii, clean.radii);
  EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(SkeletonFile, AUnitCountsOnceAndServesColumnsThatHaveNone) {
  const auto tipOf = [&](const std::string& header, std::optional<double> given) {
    const auto path = folder.write("tree.csv", header + "\n0,-1,0,0,0,5\n1,0,0,0,100,5\n");
    const Sticks::Point tip = readCylinderTable(path, progress, given).points.back();
    return std::vector{tip.position.z, tip.radius};
  };
  const auto are = [](double z, double radius) {
    return ElementsAre(testing::DoubleEq(z), testing::DoubleEq(radius));
  };
  EXPECT_THAT(tipOf("id,parent,x (cm),y (cm),z (cm),radius", {}), are(1, 0.05));
  EXPECT_THAT(tipOf("id,parent,x (cm),y (cm),z (cm),radius", 0.01), are(1, 0.05));
  EXPECT_THAT(tipOf("id,parent,x,y,z,radius (mm)", 0.01), are(1, 0.005));
  EXPECT_THAT(tipOf("id,parent,x,y,z,radius [in]", {}), are(100, 0.127));
}

TEST_F(SkeletonFile, RefusesACycleByItsRow) {
  EXPECT_THAT(
      errorOf([&] { read(kHeader + kFork + "3,4,0,0,2,0,0,3,0.1\n4,3,0,0,3,0,0,4,0.1\n"); }),
      AllOf(HasSubstr("cycle"), HasSubstr("line 6")));
}

TEST_F(SkeletonFile, JoinsAnOrphanToTheNearestLimb) {
  const Skeleton tree = read(kHeader + kFork + "3,99,0,0,2.1,0,0,3,0.1\n");
  EXPECT_EQ(std::ranges::count(tree.parents, -1), 1);
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("no parent"), HasSubstr("5"))));
}

TEST_F(SkeletonFile, LeavesOutASegmentOfNoLengthAndKeepsItsChildren) {
  const Skeleton tree = read(kHeader + kFork + "3,1,0,0,2,0,0,2,0.1\n4,3,0,0,2,0,0,3,0.1\n");
  EXPECT_THAT(tree.parents, ElementsAre(-1, 0, 1, 2, 1));
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("no length"), HasSubstr("5"))));
}

TEST_F(SkeletonFile, JoinsAnObjsLinesWhereTheyShareAPoint) {
  const auto path = folder.write("a.obj", "v 0 0 0\nv 0 1 0\nv 0 2 0\nv 1 2 0\nl 1 2 3\nl 2 4\n");
  EXPECT_THAT(assembled(readObjLines(path), 0.003).parents, ElementsAre(-1, 0, 1, 1));
}

TEST(SkeletonCurves, AssembleIntoTheTreeThatTheyCameFrom) {
  const auto tree = std::make_shared<const Skeleton>(grownTree({.species = Species::Shrub}));
  Sticks sticks = sticksOf(curvesOf({tree}));
  for (Sticks::Point& point : sticks.points) point.host = -1;  // As from an OBJ.
  const Skeleton back = assembled(sticks, 0.003);
  EXPECT_EQ(back.size(), tree->size());
  EXPECT_EQ(std::ranges::count(back.parents, -1), 1);
}

TEST(ScannedTree, RestsInCalmAndIsStableUpTo60MetresASecond) {
  SKIP_WITHOUT_SAMPLES();
  Skeleton tree = assembled(readCylinderTable(samplePath("skeletons/scanned_tree.csv")), 0.003);
  for (Vec3d& point : tree.positions) point = {point.x, point.z, -point.y};
  EXPECT_EQ(std::ranges::count(tree.parents, -1), 1);
  for (const StrandModel model : {StrandModel::Joints, StrandModel::Springs}) {
    for (const int substeps : {1, 2, 7}) {
      const StrandSettings settings{.model = model, .substeps = substeps};
      SCOPED_TRACE(testing::Message() << static_cast<int>(model) << ' ' << substeps);
      EXPECT_LT(fastest(after(6, settings, {tree, tree})), 1e-4);
      for (const float speed : {10.F, 60.F}) {
        const StrandState state = after(48, settings, {tree, tree, steadyFlow({speed, 0, 0})});
        EXPECT_LT(fastest(state), 0.1 * speed);
        EXPECT_GT(state.points.back().offset.x, 0);
      }
    }
  }
}

}  // namespace
}  // namespace spindrift::test
