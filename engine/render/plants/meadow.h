// A stage's plants in the card's memory: the tiles that are in view, as many as a picture can
// afford.
#pragma once

#include "engine/render/pacer.h"
#include "engine/render/plants/detail.h"
#include "engine/render/stage.h"
#include "engine/render/viewpoint.h"
#include "engine/vegetation/bed.h"
#include "engine/vegetation/thinning.h"

namespace spindrift {

struct PlantQuality {
  bool software = false;
  double scale = 1;  ///< of the resolution; below 1 the picture is a draft
  int samples = 1;
  bool whole = false;  ///< whatever the plants' preview shares are

  double budget = 1;

  /// The budget goes with the pixels, so whatever governs the one governs the other.
  double triangles() const;
};

class Meadow {
 public:
  struct Patch {
    const Bed* bed;
    Box3d roots;
    PlantDetail detail;
  };
  struct Asset {
    std::shared_ptr<const Plants> plants;
    double share = 1, wholeWithin = 0;
    std::vector<Patch> patches;  ///< nearest first
  };

  /// Chooses the tiles, and runs the passes that are out of date in them.
  void update(const std::vector<StagePlants>& plants, const Viewpoint& view,
              const PlantQuality& quality, const Progress& progress);

  const std::vector<Asset>& assets() const { return assets_; }
  bool empty() const { return assets_.empty(); }

  /// How many plants the last update chose.
  size_t drawn() const;

  /// With shaders/plants/draw.vert, and `fragment` unless that is empty. `prepare` sets the rest of
  /// each program's uniforms, and only patches that are `wanted` are drawn; both may be empty.
  void draw(Programs& programs, std::string_view fragment, const std::string& features,
            const Viewpoint& view, const std::function<void(const Program&)>& prepare,
            const std::function<bool(const Box3d&)>& wanted, Pacer& pacer);

  ScriptPrograms& scripts() { return scripts_; }

 private:
  struct Kept {
    std::shared_ptr<const Plants> plants;  ///< that it was sown for
    size_t candidates = 0;
    std::optional<Bed> bed;
    Box3d roots;
    uint64_t lastUsed = 0;
  };

  Kept& sown(size_t slot, const std::shared_ptr<const Plants>& plants, const Thinning::Tile& tile);
  void forgetUnused();

  ScriptPrograms scripts_;
  PlantFaces faces_;
  std::map<std::pair<size_t, GroundTile>, Kept> kept_;  ///< by the asset's place on the stage
  std::vector<Asset> assets_;
  uint64_t updates_ = 0;
};

}  // namespace spindrift
