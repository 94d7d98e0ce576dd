// An ocean's gains and refractions, packed into textures.
#pragma once

#include <vector>

#include "engine/gpu/objects.h"
#include "engine/render/sea/wave_groups.h"

namespace spindrift {

/// A gain, a refraction, or both on one frame.
struct RasterSource {
  std::shared_ptr<const Raster<float>> gain;
  std::shared_ptr<const Refraction> refraction;

  bool operator==(const RasterSource&) const = default;
  Vec2i size() const { return refraction ? refraction->frame.size : gain->frame.size; }
};

/// That of a refracted swell in a SwellGroup.
inline RasterSource sourceOf(const Swell& swell) {
  return {swell.gains.empty() ? nullptr : swell.gains.front(), swell.refraction};
}

/// Rasters side by side. Gains alone are in red; refractions have their gain in alpha.
class RasterAtlas {
 public:
  struct Place {
    RasterSource source;
    Vec2i corner{0, 0};
    float greatest = 1;         ///< of the gain
    bool silentBeyond = false;  ///< whether the gain is 0 all round the edge
  };

  /// Uploads only what is new or has had to move.
  void hold(std::vector<RasterSource> sources);

  const Place& find(const RasterSource& source) const;
  bool empty() const { return places_.empty(); }
  void bind(GLuint unit) const { texture_.bind(unit); }

 private:
  void upload(Place& place) const;

  std::vector<Place> places_;
  Texture texture_;
};

struct WaveRasters {
  RasterAtlas gains, refractions;

  void hold(const WaveGroups& groups);

  /// The product of a group's gains is nowhere more than this.
  double greatest(const Gains& product) const;
};

}  // namespace spindrift
