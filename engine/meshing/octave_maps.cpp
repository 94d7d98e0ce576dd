#include "engine/meshing/octave_maps.h"

#include <utility>

#include "engine/core/parallel.h"
#include "engine/core/simd.h"
#include "engine/ocean/wave_sampler.h"

namespace spindrift {
namespace {

/// A tile's cubic B-spline at the centre of one texel of a map.
struct Taps {
  int first;
  std::array<float, 4> weights;

  Taps(int texel, int mapSize, int tileSize) {
    const double at = (texel + 0.5) * tileSize / mapSize;
    const auto t = static_cast<float>(fraction(at)), s = 1 - t;
    first = (static_cast<int>(at) - 1) & (tileSize - 1);
    weights = {s * s * s / 6, 2 / 3.F - t * t * (1 - t / 2), 2 / 3.F - s * s * (1 - s / 2),
               t * t * t / 6};
  }
};

/// Adds the displacement of all a cascade's waves, or of its longer octave, times `sign`.
void addWaves(const Cascade& cascade, bool longer, double time, float sign, int size,
              std::vector<Vec3f>& map) {
  Tile tile(longer ? cascade.size / 2 : cascade.size);
  synthesize(cascade, time, tile);
  std::vector<Taps> taps;
  taps.reserve(size);
  for (int i = 0; i < size; ++i) taps.emplace_back(i, size, tile.size());
  parallelFor(size, [&](size_t v) {
    std::vector<Vec3f> line(tile.stride(), Vec3f(0));
    for (int j = 0; j < 4; ++j) {
      const Texel* texel = tile.row((taps[v].first + j) & (tile.size() - 1));
      for (Vec3f& sum : line) {
        sum += Vec3f(texel->dx, texel->dy, texel->dz) * (sign * taps[v].weights[j]);
        ++texel;
      }
    }
    Vec3f* row = &map[(size - 1 - v) * size];
    for (int u = 0; u < size; ++u) {
      for (int i = 0; i < 4; ++i) row[u] += line[taps[u].first + i] * taps[u].weights[i];
    }
  });
}

constexpr size_t kRun = 1024;
using Run = std::array<double, kRun>;

/// TileLayout::tileFromWorld() in place with vector instructions, to a millionth of a tile.
SPINDRIFT_VECTORISED void toTile(const TileLayout& layout, double time, Run& x, Run& z) {
  const Vec2d origin = layout.originAt(time);
  const Vec2d axisU = layout.axisU / layout.length, axisV = layout.axisV / layout.length;
  Run u, v;
  for (size_t i = 0; i < kRun; ++i) {
    u[i] = (x[i] - origin.x) * axisU.x + (z[i] - origin.y) * axisU.y;
    v[i] = (x[i] - origin.x) * axisV.x + (z[i] - origin.y) * axisV.y;
  }
  Run warpedU = u, warpedV = v;
  for (const WarpTerm& term : layout.warp) {
    for (size_t i = 0; i < kRun; ++i) {
      const double turns = term.frequency.x * u[i] + term.frequency.y * v[i] + term.phase;
      const double ripple = sinCosTurns(reduceTurns(turns)).sin;
      warpedU[i] += term.displacement.x * ripple, warpedV[i] += term.displacement.y * ripple;
    }
  }
  x = warpedU, z = warpedV;
}

}  // namespace

std::vector<Octave> octavesUnder(const Ocean& ocean, double threshold) {
  std::vector<Octave> octaves;
  for (const WeightedCascade& cascade : ocean.cascades) {
    for (const bool longer : {false, true}) {
      const float shortest = static_cast<float>(shortestWave(cascade->rung)) * (longer ? 2 : 1);
      if (octaveWeight(shortest, static_cast<float>(threshold)) < 1) {
        octaves.push_back({&cascade, longer, shortest});
      }
    }
  }
  std::ranges::stable_sort(octaves, {}, &Octave::shortest);
  return octaves;
}

std::string octaveName(size_t index) { return "octave" + std::to_string(index); }

std::vector<Vec3f> octaveMap(const Octave& octave, double time, int size) {
  std::vector<Vec3f> map(static_cast<size_t>(size) * size, Vec3f(0));
  const Cascade& cascade = *octave.cascade->waves;
  addWaves(cascade, true, time, octave.longer ? 1 : -1, size, map);
  if (!octave.longer) addWaves(cascade, false, time, 1, size, map);
  return map;
}

void OctaveCoordinates::choose(const Octave& octave) {
  const auto* offsets = mesh_.attributes.find<Vec2f>(kRestOffset);
  const auto* cutoffs = mesh_.attributes.find<float>(kCutoff);
  const WeightedCascade& cascade = *octave.cascade;
  const bool isPlaced = std::exchange(placed_, &cascade) == &cascade;
  places.resize(mesh_.positions.size()), weights.resize(places.size());
  parallelRuns(places.size(), kRun, [&](size_t begin, size_t end) {
    Run x{}, z{};
    for (size_t i = begin; i < end; ++i) {
      Vec2d rest(mesh_.positions[i].x, mesh_.positions[i].z);
      if (offsets) rest += Vec2d((*offsets)[i]);
      x[i - begin] = rest.x, z[i - begin] = rest.y;
      weights[i] = cutoffs ? 1 - octaveWeight(octave.shortest, (*cutoffs)[i]) : 0;
      for (const auto& gain : cascade.gains) weights[i] *= gain->at(rest);
    }
    if (isPlaced) return;
    toTile(cascade->layout, time_, x, z);
    for (size_t i = begin; i < end; ++i) places[i] = Vec2f(Vec2d(x[i - begin], z[i - begin]));
  });
}

void addOctaveCoordinates(Mesh& mesh, const Ocean& ocean, double threshold, double time,
                          const Progress& progress) {
  const std::vector<Octave> octaves = octavesUnder(ocean, threshold);
  OctaveCoordinates coordinates(mesh, time);
  for (size_t k = 0; k < octaves.size(); ++k) {
    progress.report(static_cast<double>(k) / static_cast<double>(octaves.size()));
    coordinates.choose(octaves[k]);
    std::vector<Vec3f> joined(mesh.positions.size());
    for (size_t i = 0; i < joined.size(); ++i) {
      joined[i] = {coordinates.places[i].x, coordinates.places[i].y, coordinates.weights[i]};
    }
    mesh.attributes.set(octaveName(k), std::move(joined));
  }
}

}  // namespace spindrift
