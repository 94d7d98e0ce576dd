#include "engine/meshing/subdivision.h"

#include <numeric>

#include "engine/core/parallel.h"

namespace spindrift {
namespace {

constexpr uint32_t kWhole = ~uint32_t{0};
constexpr size_t kRun = 1 << 13;

/// The edges to halve, each once, listed under their lower point.
class SplitEdges {
 public:
  SplitEdges(const Mesh& mesh, const std::function<bool(uint32_t, uint32_t)>& splits)
      : starts_(mesh.positions.size() + 2) {
    const auto forEachSide = [&](const auto& visit) {
      for (const Triangle& t : mesh.triangles) {
        for (int i = 0; i < 3; ++i) {
          visit(std::min(t[i], t[(i + 1) % 3]), std::max(t[i], t[(i + 1) % 3]));
        }
      }
    };
    forEachSide([&](uint32_t low, uint32_t) { ++starts_[low + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    std::vector<uint32_t> highs(starts_.back());
    forEachSide([&](uint32_t low, uint32_t high) { highs[starts_[low + 1]++] = high; });
    for (uint32_t low = 0; low < mesh.positions.size(); ++low) {
      const auto first = highs.begin() + starts_[low], last = highs.begin() + starts_[low + 1];
      starts_[low] = ends.size();
      for (auto high = first; high != last; ++high) {
        if (std::find(first, high, *high) == high && splits(low, *high))
          ends.push_back({low, *high});
      }
    }
    starts_[mesh.positions.size()] = ends.size();
  }

  std::vector<std::array<uint32_t, 2>> ends;

  /// The number of the point in the middle of an edge, or kWhole.
  uint32_t middleOf(uint32_t a, uint32_t b) const {
    const auto [low, high] = std::minmax(a, b);
    for (size_t i = starts_[low]; i < starts_[low + 1]; ++i) {
      if (ends[i][1] == high) return static_cast<uint32_t>(starts_.size() - 2 + i);
    }
    return kWhole;
  }

 private:
  std::vector<size_t> starts_;
};

/// The middle of the cubic that leaves each end in its tangent plane, as in Vlachos's PN triangles.
/// Across a crease it is the middle of the chord.
Vec3d curvedMiddle(const Vec3d& a, const Vec3d& b, const Vec3d& normalA, const Vec3d& normalB) {
  const Vec3d bulge = normalA * (a - b).dot(normalA) + normalB * (b - a).dot(normalB);
  return (a + b) / 2.0 + bulge * (smoothstep(0.5, 0.8, normalA.dot(normalB)) / 8);
}

template <class T, class Middle>
std::vector<T> withMiddles(const std::vector<T>& values, const SplitEdges& edges,
                           const Middle& middle) {
  std::vector<T> all;
  all.reserve(values.size() + edges.ends.size());
  all = values;
  all.resize(values.size() + edges.ends.size());
  parallelRuns(edges.ends.size(), kRun, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      all[values.size() + i] = middle(edges.ends[i][0], edges.ends[i][1]);
    }
  });
  return all;
}

/// Cuts from the middle of the longest halved edge to the opposite point, and so on with the parts.
/// A face with all three halved is quartered instead.
void addParts(const Triangle& t, const Triangle& middles, const std::vector<Vec3d>& positions,
              std::vector<Triangle>& parts) {
  if (std::ranges::count(middles, kWhole) == 0) {
    for (int i = 0; i < 3; ++i) parts.push_back({t[i], middles[i], middles[(i + 2) % 3]});
    return parts.push_back(middles);
  }
  const auto length2 = [&](int i) {
    return middles[i] == kWhole ? -1 : (positions[t[i]] - positions[t[(i + 1) % 3]]).length2();
  };
  const int i = std::ranges::max({0, 1, 2}, {}, length2), j = (i + 1) % 3, k = (i + 2) % 3;
  if (middles[i] == kWhole) return parts.push_back(t);
  addParts({t[i], middles[i], t[k]}, {kWhole, kWhole, middles[k]}, positions, parts);
  addParts({middles[i], t[j], t[k]}, {kWhole, middles[j], kWhole}, positions, parts);
}

}  // namespace

Mesh subdivided(const Mesh& mesh, const std::function<bool(uint32_t, uint32_t)>& splits,
                const Progress& progress) {
  const SplitEdges edges(mesh, splits);
  progress.report(0.3);
  const std::vector<Vec3f>* normals = mesh.attributes.find<Vec3f>(kNormal);
  Mesh finer{withMiddles(mesh.positions, edges, [&](uint32_t a, uint32_t b) {
    const Vec3d &from = mesh.positions[a], &to = mesh.positions[b];
    return normals ? curvedMiddle(from, to, (*normals)[a], (*normals)[b]) : (from + to) / 2.0;
  })};
  for (const Attribute& attribute : mesh.attributes) {
    progress.check();
    const auto interpolate = [&]<class T>(const std::vector<T>& values) {
      const auto middle = [&](uint32_t a, uint32_t b) -> T {
        if constexpr (std::is_integral_v<T>) return std::max(values[a], values[b]);
        if constexpr (std::is_same_v<T, Vec3f>) {
          if (&values == normals) return (values[a] + values[b]).normalized();
        }
        return (values[a] + values[b]) / 2;
      };
      finer.attributes.set(attribute.name, withMiddles(values, edges, middle));
    };
    std::visit(interpolate, attribute.values);
  }
  finer.triangles.reserve(mesh.triangles.size() + 2 * edges.ends.size());
  for (size_t i = 0; i < mesh.triangles.size(); ++i) {
    if (i % kRun == 0) progress.report(0.6 + 0.4 * i / mesh.triangles.size());
    const Triangle& t = mesh.triangles[i];
    addParts(t,
             {edges.middleOf(t[0], t[1]), edges.middleOf(t[1], t[2]), edges.middleOf(t[2], t[0])},
             mesh.positions, finer.triangles);
  }
  return finer;
}

}  // namespace spindrift
