// A voxel takes its value from where its water came from. The velocity is known only near the old
// surface, so the surface's points go ahead, and the nearest says which way to look back.
#include "engine/levelset/advection.h"

#include "engine/levelset/boxes.h"
#include "engine/levelset/skin.h"

namespace spindrift {
namespace {

/// Water whose paths end within this many voxels of each other is the same water.
constexpr double kSameWater = 1.5;

struct Departure {
  Vec3d from{0, 0, 0};
  float value = 0;
};

class Tracer {
 public:
  Tracer(const LevelSet& levelSet, const SurfaceSkin& arrived, double seconds)
      : reader_(levelSet),
        arrived_(arrived),
        seconds_(seconds),
        band_(static_cast<float>(0.99 * levelSet.band())),
        tolerance_(kSameWater * levelSet.voxelSize()) {}

  Departure of(const Vec3d& p) {
    const auto nearest = arrived_.nearest(p);
    const Vec3d step = nearest ? arrived_.velocity(nearest->item) * seconds_ : Vec3d(0);
    Departure found = along(p, step);
    // The air round a droplet that has leapt from the sea did not come from the deep.
    if (found.value <= -band_ && nearest && arrived_.facing(nearest->item, p) > 0.5 &&
        reader_.distance(p) > -band_) {
      found.value = 2 * band_;
    }
    // A droplet that falls into the sea must not bring the air round it along.
    const Vec3d ownStep = stepAt(p);
    if ((ownStep - step).length() > tolerance_) {
      const Departure other = along(p, ownStep);
      if (std::abs(other.value) < band_ && other.value < found.value) found = other;
    }
    return found;
  }

 private:
  Vec3d stepAt(const Vec3d& p) const { return Vec3d(reader_.velocity(p)) * seconds_; }

  Departure along(const Vec3d& p, const Vec3d& step) {
    const float value = reader_.distance(p - step);
    if (std::abs(value) >= band_) return {p - step, value};
    const Vec3d better = stepAt(p - step);
    if ((better - step).length() <= tolerance_) return {p - better, reader_.distance(p - better)};
    // What was there went elsewhere. If it was air, it is too far from the water to be sure.
    return {p - step, value < 0 || better.length2() > 0 ? 2 * band_ : value};
  }

  LevelSet::Reader reader_;
  const SurfaceSkin& arrived_;
  double seconds_;
  float band_;
  double tolerance_;
};

}  // namespace

Volume advected(const std::shared_ptr<const LevelSet>& levelSet, double seconds,
                const Progress& progress) {
  const Surface surface{levelSet};
  const VoxelLattice lattice = latticeFor(surface, levelSet->voxelSize());
  SurfaceSkin skin(*bindField(surface, 0), lattice, {}, progress.part(0, 0.1));
  skin.move(seconds);

  const double band = levelSet->band();
  const double reach = std::min(band, kLeafSide * lattice.voxelSize) + lattice.voxelSize;
  const auto side = [&](const Box3d& box) {
    if (skin.nearest(box.center(), box.size().length() / 2 + reach)) return Side::Mixed;
    const bool wet = isInside(Tracer(*levelSet, skin, seconds).of(box.center()).value);
    return wet ? Side::Inside : Side::Outside;
  };
  const std::vector<AttributeName> attributes = attributesOf(surface);
  PayloadGrids payload(lattice, attributes);
  const auto fill = [&](const Vec3i& corner, Block&, SparseGrid<float>::Leaf& leaf) {
    Tracer tracer(*levelSet, skin, seconds);
    std::vector<Departure> departures(leaf.size());
    for (int i = 0; i < std::ssize(leaf); ++i) {
      departures[i] = tracer.of(lattice.position(corner + voxelInLeaf(i)));
      leaf[i] = departures[i].value;
    }
    if (std::ranges::none_of(leaf, [&](float value) { return std::abs(value) < band; })) return;
    payload.addLeaf(corner, [&](int i, std::span<float> row) {
      if (std::abs(leaf[i]) >= band) return;
      const Vec3f velocity = LevelSet::Reader(*levelSet).velocity(departures[i].from);
      auto next = std::copy_n(velocity.getValue(), 3, row.begin());
      for (const auto& [name, components] : attributes) {
        for (size_t c = 0; c < components; ++c) {
          *next++ = levelSet->attribute(name, c, departures[i].from);
        }
      }
    });
  };
  BandPlan plan = planBand(lattice, band, grownBy(skin.bounds(), reach), side, progress);
  SparseGrid<float> values = fillBand(std::move(plan), 0, fill, progress.part(0.1, 1));
  Volume moved = std::move(payload).around(std::move(values));
  moved.drift = levelSet->volume().drift;
  return moved;
}

}  // namespace spindrift
