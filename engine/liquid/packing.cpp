#include "engine/liquid/packing.h"

#include <bit>
#include <numeric>

#include "engine/core/parallel.h"
#include "engine/liquid/budget.h"
#include "engine/liquid/markers/markers.h"
#include "engine/liquid/stages/stages.h"
#include "engine/meshing/byte_planes.h"

namespace spindrift::liquid {
namespace {

constexpr size_t kChunkTiles = 32;

/// Distances are kept to this part of a cell near the surface. Further out, where only the depth of
/// the particles depends on them, they are rounded to kCoarseDistance.
constexpr float kDistanceUnit = 1.F / 2048, kCoarseDistance = 1.F / 8, kNearSurface = 2;
/// The fastest water has from one to two times this many units of velocity.
constexpr double kVelocityLevels = 1024;
/// What a particle in the water has that the grid lacks soon fades, so it is kept less finely.
constexpr float kDetailUnits = 16;
constexpr float kPositionLevels = 256;

int32_t rounded(float x) { return static_cast<int32_t>(x + (x < 0 ? -0.5F : 0.5F)); }

/// Small numbers of either sign, as a byte each. The few that do not fit go in a second list.
class Numbers {
 public:
  void put(int32_t value) {
    uint32_t code = static_cast<uint32_t>(value) << 1 ^ static_cast<uint32_t>(value >> 31);
    small_.push_back(std::min(code, kEscape));
    if (code < kEscape) return;
    for (code -= kEscape; code >= 128; code >>= 7) large_.push_back(code | 128);
    large_.push_back(code);
  }

  int32_t take() {
    uint32_t code = small_.at(nextSmall_++);
    for (int shift = 0, more = code == kEscape; more && shift < 32; shift += 7) {
      const uint32_t byte = large_.at(nextLarge_++);
      code += (byte & 127) << shift;
      more = byte >= 128;
    }
    return static_cast<int32_t>(code >> 1 ^ -(code & 1));
  }

  void write(PlaneWriter& writer) const {
    for (const std::vector<uint8_t>* bytes : {&small_, &large_}) {
      const auto size = std::bit_cast<std::array<uint8_t, 4>>(static_cast<uint32_t>(bytes->size()));
      writer.putPlane(size);
      if (!bytes->empty()) writer.putPlane(*bytes);
    }
  }

  void read(PlaneReader& reader) {
    for (std::vector<uint8_t>* bytes : {&small_, &large_}) {
      uint32_t size = 0;
      std::memcpy(&size, reader.takePlane(sizeof size).data(), sizeof size);
      if (size == 0) continue;
      const std::span<const uint8_t> plane = reader.takePlane(size);
      bytes->assign(plane.begin(), plane.end());
    }
  }

 private:
  static constexpr uint32_t kEscape = 255;

  std::vector<uint8_t> small_, large_;
  size_t nextSmall_ = 0, nextLarge_ = 0;
};

/// Numbers of one kind compress best together.
struct Chunk {
  Numbers distances, velocities, counts, positions, details;

  auto all() { return std::array{&distances, &velocities, &counts, &positions, &details}; }
};

using Whole = std::array<int32_t, kTileCells>;

/// From the three cells before it in a level plane (Lorenzo's predictor), or else the one below.
int32_t predicted(const Whole& values, int i) {
  const bool x = (i & 7) != 0, z = i >= kStride[2];
  if (x && z) return values[i - 1] + values[i - kStride[2]] - values[i - 1 - kStride[2]];
  return x ? values[i - 1] : z ? values[i - kStride[2]] : i > 0 ? values[i - kStride[1]] : 0;
}

void putTile(const TileValues& values, float unit, Numbers& numbers) {
  Whole whole;
  for (int i = 0; i < kTileCells; ++i) whole[i] = rounded(values[i] / unit);
  for (int i = 0; i < kTileCells; ++i) numbers.put(whole[i] - predicted(whole, i));
}

void takeTile(Numbers& numbers, float unit, TileValues& values) {
  Whole whole;
  for (int i = 0; i < kTileCells; ++i) {
    whole[i] = numbers.take() + predicted(whole, i);
    values[i] = static_cast<float>(whole[i]) * unit;
  }
}

/// Leaves in a tile just what unpacking will find there. Spray has its own velocity.
void roundTile(State& state, uint32_t tile, float unit) {
  for (int i = 0; i < kTileCells; ++i) {
    float& phi = state.phi[tile][i];
    const float step = std::abs(phi) < kNearSurface ? kDistanceUnit : kCoarseDistance;
    // No cell changes sides.
    phi =
        std::min(static_cast<float>(rounded(phi / step)) * step, phi < 0 ? -kDistanceUnit : kBand);
    for (Scalars& component : state.velocity) {
      float& velocity = component[tile][i];
      velocity = phi > kNearSurface ? 0 : static_cast<float>(rounded(velocity / unit)) * unit;
    }
  }
}

float detailUnit(const State& state, const CellRef& cell, float unit) {
  return state.phi[cell] > 0 ? unit : kDetailUnits * unit;
}

void putParticles(const State& state, uint32_t tile, float unit, Chunk& chunk) {
  const std::vector<Particle>& particles = state.particles[tile];
  chunk.counts.put(!particles.empty());
  if (particles.empty()) return;
  std::array<uint32_t, kTileCells> next{};
  for (const Particle& particle : particles) ++next[indexOf(Vec3i(particle.position))];
  for (const uint32_t count : next) chunk.counts.put(static_cast<int32_t>(count));
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
  std::vector<const Particle*> sorted(particles.size());
  for (const Particle& particle : particles)
    sorted[next[indexOf(Vec3i(particle.position))]++] = &particle;

  const FaceHalo<1> flow(state.velocity, state.tiling.around(tile));
  for (const Particle* particle : sorted) {
    const Vec3i cell(particle->position),
        fine((particle->position - Vec3f(cell)) * kPositionLevels);
    const Vec3f position = Vec3f(cell) + (Vec3f(fine) + Vec3f(0.5F)) / kPositionLevels;
    const Vec3f detail = (particle->velocity - flow.linear(position)) /
                         detailUnit(state, {tile, indexOf(cell)}, unit);
    for (int axis = 0; axis < 3; ++axis) {
      chunk.positions.put(fine[axis] - static_cast<int>(kPositionLevels) / 2);
      chunk.details.put(rounded(detail[axis]));
    }
  }
}

void takeParticles(Chunk& chunk, uint32_t tile, float unit, State& state) {
  if (chunk.counts.take() == 0) return;
  Whole counts;
  for (int32_t& count : counts) count = chunk.counts.take();
  std::vector<Particle>& particles = state.particles[tile];
  particles.reserve(std::accumulate(counts.begin(), counts.end(), size_t{0}) * 9 / 8);
  const FaceHalo<1> flow(state.velocity, state.tiling.around(tile));
  for (int index = 0; index < kTileCells; ++index) {
    for (int n = 0; n < counts[index]; ++n) {
      Vec3f fine, detail;
      for (int axis = 0; axis < 3; ++axis) {
        fine[axis] = static_cast<float>(chunk.positions.take());
        detail[axis] = static_cast<float>(chunk.details.take());
      }
      const Vec3f position =
          Vec3f(cellOf(index)) + Vec3f(0.5F) + (fine + Vec3f(0.5F)) / kPositionLevels;
      const Vec3f velocity =
          flow.linear(position) + detail * detailUnit(state, {tile, index}, unit);
      particles.push_back({position, velocity, {Vec3f(0), Vec3f(0), Vec3f(0)}, false});
    }
  }
}

}  // namespace

size_t PackedState::bytes() const {
  size_t total = places.size() * sizeof(Vec3i);
  for (const std::string& chunk : chunks) total += chunk.size();
  return total;
}

PackedState pack(State state) {
  const size_t tiles = state.tiling.size();
  // Still water is given the units of a slow ripple.
  const double speed =
      std::max(topSpeed(state), 0.05 * std::sqrt(kGravity / state.domain.voxelSize));
  PackedState packed{state, state.tiling.places(),
                     std::ldexp(1.0, std::ilogb(speed / kVelocityLevels))};
  const auto unit = static_cast<float>(packed.velocityUnit);
  for (const std::vector<Particle>& some : state.particles) packed.particleCount += some.size();
  forEachTile(tiles, [&](uint32_t tile) { roundTile(state, tile, unit); });
  packed.chunks.resize((tiles + kChunkTiles - 1) / kChunkTiles);
  parallelRuns(tiles, kChunkTiles, [&](size_t begin, size_t end) {
    Chunk chunk;
    for (size_t tile = begin; tile < end; ++tile) {
      putTile(state.phi[tile], kDistanceUnit, chunk.distances);
      for (const Scalars& component : state.velocity)
        putTile(component[tile], unit, chunk.velocities);
      putParticles(state, tile, unit, chunk);
    }
    PlaneWriter writer;
    for (const Numbers* numbers : chunk.all()) numbers->write(writer);
    packed.chunks[begin / kChunkTiles] = writer.take();
  });
  if (!state.markers.empty()) packed.chunks.push_back(packMarkers(state));
  return packed;
}

State unpack(const PackedState& packed) {
  requireRoomToGoOn(packed.places.size(), packed.particleCount, packed.ledger.domain.voxelSize);
  State state{packed.ledger, Tiling(packed.places)};
  const size_t tiles = state.tiling.size();
  const auto unit = static_cast<float>(packed.velocityUnit);
  state.phi = Scalars(state.tiling, kBand);
  state.velocity = facesOn(state.tiling);
  state.particles.resize(tiles);
  std::vector<Chunk> chunks(packed.chunks.size());
  parallelRuns(tiles, kChunkTiles, [&](size_t begin, size_t end) {
    Chunk& chunk = chunks.at(begin / kChunkTiles);
    PlaneReader reader;
    reader.from(packed.chunks[begin / kChunkTiles]);
    for (Numbers* numbers : chunk.all()) numbers->read(reader);
    for (size_t tile = begin; tile < end; ++tile) {
      takeTile(chunk.distances, kDistanceUnit, state.phi[tile]);
      for (Scalars& component : state.velocity) takeTile(chunk.velocities, unit, component[tile]);
    }
  });
  parallelRuns(tiles, kChunkTiles, [&](size_t begin, size_t end) {
    for (size_t tile = begin; tile < end; ++tile) {
      takeParticles(chunks[begin / kChunkTiles], tile, unit, state);
    }
  });
  if (packed.chunks.size() > (tiles + kChunkTiles - 1) / kChunkTiles) {
    unpackMarkers(packed.chunks.back(), state);
  }
  return state;
}

}  // namespace spindrift::liquid
