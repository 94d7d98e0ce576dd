// Darts, thrown in rounds along a curve that fills the mesh, and kept where none has landed near.
#include "engine/splash/even_spots.h"

#include <fmt/core.h>

#include <map>
#include <mutex>

#include "engine/core/error.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/geometry/sparse_grid.h"

namespace spindrift {
namespace {

constexpr double kMostSpots = 2e6;
/// So many darts for each spot, kept this part of the spacing apart, give about that spacing.
constexpr int kRounds = 8;
constexpr double kClearance = 0.76;

class Board {
 public:
  Board(const Vec3d& origin, double clearance) : origin_(origin), clearance_(clearance) {}

  /// The two sides of a fin do not crowd each other.
  bool tryAdd(const Vec3d& position, const Vec3d& normal) {
    const Vec3d at = (position - origin_) / (2 * clearance_);
    for (int i = 0; i < 8; ++i) {
      const auto [first, last] = darts_.equal_range(cellOf(at + Vec3d(cubeCorner(i)) - Vec3d(0.5)));
      const auto crowds = [&](const auto& entry) {
        const Dart& dart = entry.second;
        return (dart.position - position).length2() < square(clearance_) &&
               dart.normal.dot(normal) >= 0;
      };
      if (std::any_of(first, last, crowds)) return false;
    }
    darts_.emplace(cellOf(at), Dart{position, normal});
    return true;
  }

 private:
  struct Dart {
    Vec3d position, normal;
  };

  static uint64_t cellOf(const Vec3d& at) {
    const auto whole = [](double x) { return std::llround(std::floor(x)); };
    return randomBits(whole(at.x), whole(at.y), whole(at.z));
  }

  Vec3d origin_;
  double clearance_;
  std::unordered_multimap<uint64_t, Dart> darts_;
};

EvenSpots throwDarts(const Mesh& mesh, double spacing, const Progress& progress) {
  const GroundCurve curve(mesh, progress.part(0, 0));
  const double wanted = std::ceil(curve.area() / square(spacing));
  if (!(wanted <= kMostSpots)) {
    throw Error(fmt::format("the character's {:.3g} m² would have {:.3g} points; spacing={:.2g} or "
                            "more would do",
                            curve.area(), wanted, 1.1 * std::sqrt(curve.area() / kMostSpots)))
        .atParam("spacing");
  }
  EvenSpots even{.area = curve.area()};
  Board board(mesh.positions.front(), kClearance * spacing);
  for (int round = 0; round < kRounds; ++round) {
    for (int i = 0; i < wanted; ++i) {
      if (i % 4096 == 0) progress.report((round + i / wanted) / kRounds);
      const MeshSpot spot = curve.spotAt((i + randomUnit(round, i)) / wanted);
      if (board.tryAdd(spot.on(mesh), areaNormal(mesh, mesh.triangles[spot.triangle]))) {
        even.spots.push_back(spot);
      }
    }
  }
  return even;
}

}  // namespace

std::shared_ptr<const EvenSpots> evenSpots(const std::shared_ptr<const Mesh>& mesh, double spacing,
                                           const Progress& progress) {
  struct Known {
    double spacing = 0;
    std::shared_ptr<const EvenSpots> spots;
  };
  static std::mutex mutex;
  static std::map<std::weak_ptr<const Mesh>, Known, std::owner_less<>> alive;
  std::unique_lock lock(mutex);
  std::erase_if(alive, [](const auto& entry) { return entry.first.expired(); });
  if (const Known& known = alive[mesh]; known.spacing == spacing) return known.spots;
  lock.unlock();
  auto made = std::make_shared<const EvenSpots>(throwDarts(*mesh, spacing, progress));
  lock.lock();
  alive[mesh] = {spacing, made};
  return made;
}

}  // namespace spindrift
