#include "engine/ocean/shoaling.h"

#include <map>

#include "engine/core/parallel.h"
#include "engine/geometry/height_map.h"
#include "engine/ocean/peak_band.h"
#include "engine/ocean/refraction.h"

namespace spindrift {
namespace {

using Field = Raster<float>;
using Gain = std::shared_ptr<const Field>;

/// The open sea takes over within this part of the seabed's size.
constexpr double kMargin = 0.25;

/// Each refracted swell costs a solve, and a look-up at every point. Weaker ones only die down.
constexpr size_t kMostRefracted = 24;

/// A sea's rungs are refracted from the longest down. One is left to its tile, by degrees so that a
/// keyed wind makes no pop, as the longer ones come to hold these parts of the variance.
constexpr double kPeakFrom = 0.45, kPeakTo = 0.75;

Field combined(const Field& like, const auto& valueAt) {
  Field field = like;
  for (size_t at = 0; at < field.values.size(); ++at)
    field.values[at] = static_cast<float>(valueAt(at));
  return field;
}

Gain gainLike(const Field& like, const auto& valueAt) {
  return std::make_shared<Field>(combined(like, valueAt));
}

class Shoal {
 public:
  Shoal(const Ocean& ocean, const Mesh& seabed, const ShoalOptions& options)
      : ocean_(ocean), breaking_(options.breaking) {
    const Box2d bed = footprint(seabed, 0);
    const double margin = std::max({kMargin * bed.size().x, kMargin * bed.size().y, 1.0});
    const auto frame = RasterFrame::covering(footprint(seabed, margin), 0, options.resolution);
    depth_ = heightMap(seabed, frame);
    for (float& value : depth_.values) value = -value;
    // 1 over the seabed, and exactly 0 by the raster's edge.
    window_ = rasterOf(frame, [&](const Vec2d& p) {
      const auto within = [&](int axis) {
        const double beyond = std::max(bed.min[axis] - p[axis], p[axis] - bed.max[axis]);
        return 1 - smoothstep(0.0, 0.95 * margin, beyond);
      };
      return static_cast<float>(within(0) * within(1));
    });
    chooseWaves();
  }

  Ocean run(const Progress& progress) {
    passages_.resize(bent_.size());
    parallelFor(
        bent_.size(), [&](size_t i) { passages_[i] = refract(bent_[i], depth_); }, progress);
    const Field room = roomUnderBreaking();
    parallelFor(bent_.size(), [&](size_t i) { breakAlongRays(passages_[i], room); });
    return assemble(room);
  }

 private:
  /// Fills `bent_` with the ocean's own strongest swells, then with stand-ins for its peak bands.
  void chooseWaves() {
    for (size_t i = 0; i < ocean_.swells.size(); ++i) {
      if (!ocean_.swells[i].refraction) strongest_.push_back(i);
    }
    std::ranges::stable_sort(strongest_, std::greater(),
                             [&](size_t i) { return ocean_.swells[i].amplitude; });
    strongest_.resize(std::min(strongest_.size(), kMostRefracted));
    for (const size_t i : strongest_) bent_.push_back(ocean_.swells[i]);

    const auto& cascades = ocean_.cascades;
    inPeak_.resize(cascades.size());
    for (size_t first = 0; first < cascades.size(); ++first) {
      const auto alike = [&](const WeightedCascade& other) {
        return other.gains == cascades[first].gains;
      };
      if (std::any_of(cascades.data(), &cascades[first], alike)) continue;
      double whole = 0, taken = 0;
      for (const WeightedCascade& cascade : cascades)
        whole += alike(cascade) ? cascade->variance : 0;
      std::vector<CascadeShare> peak;
      for (size_t i = first; i < cascades.size() && taken < kPeakTo * whole; ++i) {
        if (!alike(cascades[i])) continue;
        inPeak_[i] = 1 - smoothstep(kPeakFrom, kPeakTo, taken / whole);
        peak.push_back({cascades[i], inPeak_[i]});
        taken += cascades[i]->variance;
      }
      for (const Swell& swell : asSwells(peak, ocean_.loop)) bent_.push_back(swell);
    }
  }

  /// The square of a wave's height. A sea's counts as Hs, which is √2 times its mean.
  double heightSquared(size_t bent) const {
    return square(2 * bent_[bent].amplitude) * (bent < strongest_.size() ? 1 : 2);
  }

  /// How much of the waves' height fits under the breaking limit at each place.
  Field roomUnderBreaking() const {
    Field squares = combined(depth_, [](size_t) { return 0; });
    const auto add = [&](const Gains& gains, double heightSquared, const Field* grown) {
      const Field felt = rasterOf(depth_.frame, [&](const Vec2d& p) {
        float product = 1;
        for (const auto& gain : gains) product *= gain->at(p);
        return product;
      });
      for (size_t at = 0; at < felt.values.size(); ++at) {
        squares.values[at] += static_cast<float>(
            heightSquared * square(felt.values[at] * (grown ? grown->values[at] : 1)));
      }
    };
    for (size_t i = 0; i < bent_.size(); ++i)
      add(bent_[i].gains, heightSquared(i), &passages_[i].gain);
    for (size_t i = 0; i < inPeak_.size(); ++i) {
      const WeightedCascade& cascade = ocean_.cascades[i];
      add(cascade.gains, 16 * cascade->variance * (1 - inPeak_[i]), nullptr);
    }
    return combined(depth_, [&](size_t at) {
      const double limit = breaking_ * depth_.values[at];
      return limit > 0 ? std::min(limit / std::sqrt(squares.values[at]), 1.0) : 0;
    });
  }

  static void breakAlongRays(RayPassage& passage, const Field& room) {
    Field left = room;
    for (const Front::Step& step : passage.steps) {
      left.values[step.sample] = std::min(step.upwind(left.values), room.values[step.sample]);
    }
    // Energy leaks sideways into a shadow, which would otherwise have a ruled edge.
    Field spread = left;
    blur(spread, 2);
    for (size_t at = 0; at < room.values.size(); ++at) {
      passage.gain.values[at] *=
          std::min(std::max(left.values[at], spread.values[at]), room.values[at]);
    }
  }

  /// How far the stand-ins replace the peak band's tiles: wherever the seabed changes them.
  Field takeOver() const {
    Field change = combined(depth_, [&](size_t at) {
      double sum = 0, weights = 0;
      for (size_t i = strongest_.size(); i < bent_.size(); ++i) {
        const Vec3f& here = passages_[i].refraction.values[at];
        const double bent = (Vec2d(here.y, here.z) - bent_[i].k).length() / bent_[i].k.length();
        sum += heightSquared(i) * (std::abs(passages_[i].gain.values[at] - 1) + bent);
        weights += heightSquared(i);
      }
      return weights > 0 ? smoothstep(0.03, 0.25, sum / weights) : 0;
    });
    const Field sharp = change;
    blur(change, 3);
    return combined(depth_, [&](size_t at) {
      return window_.values[at] * std::max(change.values[at], sharp.values[at]);
    });
  }

  Ocean assemble(const Field& room) {
    constexpr double kQuarter = kPi / 2;
    const Field taken = takeOver();
    // The wind raises new ripples behind a reef, so they heed only the depth where they are.
    const Gain ofShort = std::make_shared<Field>(room);
    std::map<double, Gain> ofTiles{{0, ofShort}};
    for (const double share : inPeak_) {
      if (ofTiles.contains(share)) continue;
      ofTiles[share] = gainLike(room, [&](size_t at) {
        return room.values[at] *
               std::sqrt(1 - share * square(std::sin(kQuarter * taken.values[at])));
      });
    }
    const Gain ofOpen = gainLike(room, [&](size_t at) { return 1 - window_.values[at]; });

    Ocean ocean = ocean_;
    for (size_t i = 0; i < ocean.cascades.size(); ++i) {
      ocean.cascades[i].gains.push_back(ofTiles.at(inPeak_[i]));
    }
    for (size_t i = 0; i < ocean.swells.size(); ++i) {
      const bool refracted = std::ranges::find(strongest_, i) != strongest_.end();
      ocean.swells[i].gains.push_back(refracted ? ofOpen : ofShort);
    }
    for (size_t i = 0; i < bent_.size(); ++i) {
      // A swell is in step with its own copy, so heights add; a stand-in is not, so energies do.
      bent_[i].gains.push_back(gainLike(room, [&](size_t at) {
        return passages_[i].gain.values[at] *
               (i < strongest_.size() ? window_.values[at] : std::sin(kQuarter * taken.values[at]));
      }));
      bent_[i].refraction = std::make_shared<Refraction>(std::move(passages_[i].refraction));
      ocean.swells.push_back(bent_[i]);
    }
    requireWithinLimits(ocean);
    return ocean;
  }

  const Ocean& ocean_;
  double breaking_;
  Field depth_, window_;
  std::vector<size_t> strongest_;  ///< of the ocean's swells; they are the first of `bent_`
  std::vector<double> inPeak_;     ///< for each cascade, the part of its variance that is refracted
  std::vector<Swell> bent_;
  std::vector<RayPassage> passages_;
};

}  // namespace

Ocean shoalOcean(const Ocean& ocean, const Mesh& seabed, const ShoalOptions& options,
                 const Progress& progress) {
  return Shoal(ocean, seabed, options).run(progress);
}

}  // namespace spindrift
