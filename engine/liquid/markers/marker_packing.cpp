#include "engine/core/archive.h"
#include "engine/liquid/markers/markers.h"

namespace spindrift::liquid {
namespace {

/// A marker is its kind in two bits, and then this many for each axis.
constexpr int kBits = 10;
constexpr float kLevelsPerCell = (1 << kBits) / float{kSide};

struct PackedMarkers {
  std::vector<std::vector<uint32_t>> tiles;
  std::vector<Shedding> shed;

  auto fields() { return std::tie(tiles, shed); }
};

}  // namespace

std::string packMarkers(const State& state) {
  PackedMarkers packed{std::vector<std::vector<uint32_t>>(state.markers.size()), state.shed};
  forEachTile(state.markers.size(), [&](uint32_t tile) {
    packed.tiles[tile].reserve(state.markers[tile].size());
    for (const Marker& marker : state.markers[tile]) {
      auto code = static_cast<uint32_t>(marker.kind);
      for (int axis = 0; axis < 3; ++axis) {
        code = code << kBits | static_cast<uint32_t>(marker.position[axis] * kLevelsPerCell);
      }
      packed.tiles[tile].push_back(code);
    }
  });
  return toBytes(packed);
}

void unpackMarkers(std::string_view bytes, State& state) {
  auto packed = fromBytes<PackedMarkers>(bytes);
  state.shed = std::move(packed.shed);
  state.markers.resize(state.tiling.size());
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    state.markers[tile].reserve(packed.tiles.at(tile).size());
    for (uint32_t code : packed.tiles[tile]) {
      Vec3f position;
      for (int axis = 2; axis >= 0; --axis, code >>= kBits) {
        position[axis] = (static_cast<float>(code % (1 << kBits)) + 0.5F) / kLevelsPerCell;
      }
      state.markers[tile].push_back({position, static_cast<Marker::Kind>(code)});
    }
  });
}

}  // namespace spindrift::liquid
