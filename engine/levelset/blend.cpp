#include "engine/levelset/blend.h"

#include <Imath/ImathBoxAlgo.h>
#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/core/parallel.h"
#include "engine/levelset/binding.h"
#include "engine/levelset/boxes.h"
#include "engine/levelset/region_survey.h"

namespace spindrift {

Surface blendOf(Blend blend, std::shared_ptr<const Surface> ocean, const Surface::Operands& regions,
                const Progress& progress) {
  if (!std::holds_alternative<std::shared_ptr<const Ocean>>(ocean->operation) &&
      !std::holds_alternative<Blend>(ocean->operation)) {
    throw Error(
        "its input 'ocean' takes an ocean or another water.blend; join other surfaces to the "
        "result of the blend");
  }
  Surface::Operands operands{std::move(ocean)};
  for (const auto& region : regions) {
    if (!boundsOf(*region)) {
      throw Error(
          fmt::format("region {} has no bounds; take a box of it with ocean.cut", operands.size()));
    }
    operands.push_back(region);
  }
  blend.surveys.assign(regions.size(), nullptr);
  const auto survey = [&](size_t i) {
    if (!holdsOcean(*regions[i]))
      blend.surveys[i] = surveyRegion(*regions[i], 0, blend.width, progress.part(0, 0));
  };
  parallelFor(regions.size(), survey, progress);
  for (size_t i = 0; i < regions.size(); ++i) {
    if (!blend.surveys[i] || !blend.surveys[i]->outer.isEmpty()) continue;
    progress.warn(fmt::format(
        "region {} has no body of water three voxels wide, so the ocean is left as it is", i + 1));
  }
  return compose(std::move(blend), std::move(operands));
}

std::vector<BlendRegion> blendRegions(const Surface& surface, double time,
                                      const Progress& progress) {
  std::vector<BlendRegion> regions;
  bool blends = false;
  forEachOperation(surface, [&](const Surface::Operation& operation) {
    blends |= std::holds_alternative<Blend>(operation);
  });
  if (!blends) return regions;
  for (const BoundSlot& slot : bindSlots(surface, time, progress).slots) {
    if (!slot.survey || slot.survey->outer.isEmpty()) continue;
    const RegionSurvey& survey = *slot.survey;
    const double scale = leastScale(slot.worldFromSlot);
    regions.push_back({slot.field->slot(), slot.parent,
                       Imath::affineTransform(survey.outer, slot.worldFromSlot),
                       Imath::affineTransform(survey.core, slot.worldFromSlot),
                       survey.width * scale, survey.voxelSize * scale, slot.lift});
  }
  return regions;
}

}  // namespace spindrift
