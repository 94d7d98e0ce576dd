#include "engine/io/vdb.h"

#include <gmock/gmock.h>

#include "engine/core/read_file.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"
#include "tests/support/volumes.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

Volume movingBall() {
  Volume volume = ballVolume({0, 0, 0}, 0.5, 0.1);
  volume.values.worldFromIndex *=
      Mat4d().setEulerAngles(Vec3d(0, 1, 0)) * Mat4d().setTranslation(Vec3d(1, 2, 3));
  for (size_t i = 0; i < kTileSides.size(); ++i) {
    volume.values.tiles[i][Vec3i(-8 * kTileSides[i])] = -volume.values.background;
  }
  volume.velocity.emplace().leaves[{0, 8, 0}].fill({1, 2, 3});
  return volume;
}

std::string refusal(const std::filesystem::path& path, const char* grid = "") {
  return errorOf([&] { readVdb(path, grid); });
}

TEST(Vdb, AVolumeKeepsItsLeavesTilesTransformAndVelocity) {
  const ScratchFolder folder;
  const Volume written = movingBall();
  writeVdb(folder / "ball.vdb", written);
  const Volume read = readVdb(folder / "ball.vdb");
  EXPECT_EQ(read.kind, Volume::Kind::LevelSet);
  EXPECT_TRUE(read.values.worldFromIndex.equalWithAbsError(written.values.worldFromIndex, 1e-12));
  EXPECT_TRUE(read.values.leaves == written.values.leaves);
  EXPECT_TRUE(read.values.tiles == written.values.tiles);
  EXPECT_TRUE(read.velocity->leaves == written.velocity->leaves);
}

TEST(Vdb, EqualVolumesGiveEqualBytes) {
  const ScratchFolder folder;
  writeVdb(folder / "a.vdb", movingBall());
  writeVdb(folder / "b.vdb", movingBall());
  EXPECT_TRUE(readBytes(folder / "a.vdb") == readBytes(folder / "b.vdb"));
}

TEST(Vdb, EveryTruncationIsRefused) {
  const ScratchFolder folder;
  writeVdb(folder / "ball.vdb", movingBall());
  const std::string file = readBytes(folder / "ball.vdb");
  for (size_t size = 8; size < file.size(); size += 1 + size / 16) {
    ASSERT_THAT(refusal(folder.write("cut.vdb", file.substr(0, size))), HasSubstr("truncated"));
  }
  EXPECT_THAT(refusal(folder.write("cut.vdb", file.substr(0, file.size() - 1))),
              HasSubstr("truncated"));
  EXPECT_THAT(refusal(folder.write("text.vdb", "hello")), HasSubstr("not an OpenVDB file"));
  EXPECT_THAT(refusal(folder / "absent.vdb"), HasSubstr("absent.vdb"));
}

TEST(Vdb, ACorruptLengthIsRefusedBeforeItIsAllocatedOrRead) {
  const ScratchFolder folder;
  writeVdb(folder / "ball.vdb", movingBall());
  const std::string file = readBytes(folder / "ball.vdb");
  std::string longName = file;
  longName.replace(file.find("creator") - 4, 4, "\xf0\xff\xff\xff");
  EXPECT_THAT(refusal(folder.write("bad.vdb", longName)), HasSubstr("its headers describe more"));
  // A block whose length is negative is stored uncompressed.
  std::string longBlocks = file;
  longBlocks.replace(file.rfind("Tree_vec3s") - 2000, 1500, 1500, '\xf0');
  EXPECT_THAT(refusal(folder.write("bad.vdb", longBlocks)), HasSubstr("corrupt"));
}

TEST(Vdb, AWrongGridIsRefusedWithTheRightOne) {
  const ScratchFolder folder;
  writeVdb(folder / "ball.vdb", movingBall());
  EXPECT_THAT(refusal(folder / "ball.vdb", "surfac"), HasSubstr("did you mean 'surface'"));
  EXPECT_THAT(refusal(folder / "ball.vdb", "vel"), HasSubstr("holds vec3s"));
}

TEST(Vdb, HoudinisHalfFloatSphereIsALevelSet) {
  SKIP_WITHOUT_SAMPLES();
  const std::vector<VdbGrid> grids = describeVdb(samplePath("volumes/sphere.vdb"));
  ASSERT_EQ(grids.size(), 1);
  EXPECT_EQ(grids[0].name, "ls_sphere");
  EXPECT_EQ(grids[0].gridClass, "level set");
  EXPECT_NEAR(grids[0].voxelSize.x, 0.05, 1e-4);
  EXPECT_NEAR(grids[0].bounds.size().x, 6.2, 0.15);
  EXPECT_LT(GridReader(readVdb(samplePath("volumes/sphere.vdb")).values).at({0, 0, 0}), 0);
}

TEST(Vdb, GridsOfOneNameAreToldApartByNumber) {
  SKIP_WITHOUT_SAMPLES();
  const auto path = samplePath("volumes/three_grids_one_name.vdb");
  EXPECT_THAT(
      describeVdb(path),
      testing::AllOf(testing::SizeIs(3), testing::Each(testing::Field(&VdbGrid::name, "density"))));
  const Volume first = readVdb(path, "density");
  EXPECT_EQ(first.kind, Volume::Kind::Fog);
  EXPECT_TRUE(first.values.leaves == readVdb(path, "density[0]").values.leaves);
  EXPECT_FALSE(first.values.leaves == readVdb(path, "density[2]").values.leaves);
  EXPECT_THAT(refusal(path, "density[3]"), HasSubstr("no grid called"));
}

TEST(Vdb, PointsAndEmptyGridsAreDescribedAndRefused) {
  SKIP_WITHOUT_SAMPLES();
  EXPECT_EQ(describeVdb(samplePath("volumes/points.vdb")).at(0).type, "points");
  EXPECT_THAT(refusal(samplePath("volumes/points.vdb")), HasSubstr("(points)"));
  EXPECT_EQ(describeVdb(samplePath("volumes/empty_grids.vdb")).size(), 4);
  EXPECT_THAT(refusal(samplePath("volumes/empty_grids.vdb")), HasSubstr("is empty"));
}

}  // namespace
}  // namespace spindrift::test
