// Grids of kinds that Spindrift never writes, made with OpenVDB itself.
#include <gmock/gmock.h>
#include <openvdb/openvdb.h>

#include "engine/io/vdb.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

class ForeignVdb : public testing::Test {
 protected:
  static void SetUpTestSuite() { openvdb::initialize(); }

  /// A cube of `value` from voxel 0 to 129: a tile of 128, and leaves along three sides.
  template <class Grid>
  static typename Grid::Ptr cube(const char* name, typename Grid::ValueType background,
                                 typename Grid::ValueType value) {
    auto grid = Grid::create(background);
    grid->setName(name);
    grid->sparseFill({openvdb::Coord(0), openvdb::Coord(129)}, value);
    return grid;
  }

  std::filesystem::path save(const openvdb::GridCPtrVec& grids) const {
    openvdb::io::File file(folder / "grids.vdb");
    file.setCompression(openvdb::io::COMPRESS_ZIP);
    file.write(grids);
    return folder / "grids.vdb";
  }

  ScratchFolder folder;
};

TEST_F(ForeignVdb, AZippedLevelSetOfDoublesIsPreferredToFogAndHasAStaggeredVelocity) {
  const auto fog = cube<openvdb::FloatGrid>("density", 0, 1);
  fog->setGridClass(openvdb::GRID_FOG_VOLUME);
  const auto water = cube<openvdb::DoubleGrid>("water", 3, -3);
  water->setGridClass(openvdb::GRID_LEVEL_SET);
  const auto velocity = cube<openvdb::Vec3SGrid>("V", {0, 0, 0}, {1, 2, 3});
  velocity->setGridClass(openvdb::GRID_STAGGERED);

  const Volume volume = readVdb(save({fog, velocity, water}));
  EXPECT_EQ(volume.kind, Volume::Kind::LevelSet);
  GridReader<float> reader(volume.values);
  EXPECT_EQ(reader.at({60, 60, 60}), -3);
  EXPECT_EQ(reader.at({129, 0, 0}), -3);
  EXPECT_EQ(reader.at({130, 0, 0}), 3);
  EXPECT_TRUE(volume.staggered);
  EXPECT_EQ(GridReader<Vec3f>(volume.velocity.value()).at({5, 5, 5}), Vec3f(1, 2, 3));
}

TEST_F(ForeignVdb, AGridOfNoClassIsKnownByItsBackground) {
  const auto path =
      save({cube<openvdb::FloatGrid>("", 0, 1), cube<openvdb::FloatGrid>("phi", 3, -3)});
  EXPECT_EQ(readVdb(path).kind, Volume::Kind::Fog);
  EXPECT_EQ(readVdb(path, "phi").kind, Volume::Kind::LevelSet);
  EXPECT_EQ(describeVdb(path).at(1).activeVoxels, 130 * 130 * 130);
}

TEST_F(ForeignVdb, AnInstanceSharesItsVoxelsAndHasItsOwnTransform) {
  const auto original = cube<openvdb::FloatGrid>("a", 0, 1);
  const auto instance = original->copy();
  instance->setName("b");
  instance->setTransform(openvdb::math::Transform::createLinearTransform(0.5));
  const Volume volume = readVdb(save({original, instance}), "b");
  EXPECT_EQ(volume.values.voxelSize(), Vec3d(0.5));
  EXPECT_EQ(GridReader<float>(volume.values).at({9, 9, 9}), 1);
}

TEST_F(ForeignVdb, AFrustumIsDescribedAndRefused) {
  const auto grid = cube<openvdb::FloatGrid>("density", 0, 1);
  grid->setTransform(openvdb::math::Transform::createFrustumTransform(
      {openvdb::Vec3d(0), openvdb::Vec3d(129)}, 0.5, 2));
  const auto path = save({grid});
  EXPECT_EQ(describeVdb(path).at(0).name, "density");
  EXPECT_THAT(errorOf([&] { readVdb(path); }), testing::HasSubstr("frustum transform"));
}

TEST_F(ForeignVdb, AFileOfNoGridsIsRefused) {
  EXPECT_THAT(errorOf([&] { readVdb(save({})); }), testing::HasSubstr("it has no grids"));
}

}  // namespace
}  // namespace spindrift::test
