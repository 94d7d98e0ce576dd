#include "tests/bench/guiding/openvdb_peer.h"

#include <openvdb/openvdb.h>
#include <openvdb/tools/FastSweeping.h>

namespace spindrift::bench {
namespace {

openvdb::Coord coordOf(const liquid::Tiling& tiling, uint32_t tile, int index) {
  const Vec3i cell = tiling.corner(tile) + liquid::cellOf(index);
  return {cell.x, cell.y, cell.z};
}

}  // namespace

struct PeerSweep::Grids {
  openvdb::FloatGrid::Ptr given, swept;
};

PeerSweep::PeerSweep(const liquid::Tiling& tiling, const liquid::Scalars& distances)
    : grids_(std::make_shared<Grids>()) {
  openvdb::initialize();
  grids_->given = openvdb::FloatGrid::create(1);
  grids_->given->setGridClass(openvdb::GRID_LEVEL_SET);
  auto accessor = grids_->given->getAccessor();
  for (uint32_t tile = 0; tile < tiling.size(); ++tile) {
    for (int i = 0; i < liquid::kTileCells; ++i) {
      accessor.setValue(coordOf(tiling, tile, i), distances[tile][i]);
    }
  }
}

void PeerSweep::run(bool extend) {
  const auto velocityAt = [](const openvdb::Vec3R& p) { return openvdb::Vec3f(p); };
  grids_->swept =
      extend ? openvdb::tools::sdfToSdfAndExt(*grids_->given, velocityAt, openvdb::Vec3f(0)).first
             : openvdb::tools::sdfToSdf(*grids_->given);
}

void PeerSweep::read(const liquid::Tiling& tiling, liquid::Scalars& distances) const {
  auto accessor = grids_->swept->getConstAccessor();
  for (uint32_t tile = 0; tile < tiling.size(); ++tile) {
    for (int i = 0; i < liquid::kTileCells; ++i) {
      distances[tile][i] = accessor.getValue(coordOf(tiling, tile, i));
    }
  }
}

}  // namespace spindrift::bench
