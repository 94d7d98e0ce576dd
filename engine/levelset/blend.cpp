#include "engine/levelset/blend.h"

#include <Imath/ImathBoxAlgo.h>
#include <fmt/core.h>

#include "engine/core/error.h"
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
  blend.surveys.clear();
  const auto count = static_cast<double>(regions.size());
  for (const auto& region : regions) {
    const size_t number = operands.size();
    if (!boundsOf(*region)) {
      throw Error(fmt::format("region {} has no bounds; take a box of it with ocean.cut", number));
    }
    operands.push_back(region);
    std::shared_ptr<const RegionSurvey>& survey = blend.surveys.emplace_back();
    if (holdsOcean(*region)) continue;
    const double done = static_cast<double>(number) / count;
    survey = surveyRegion(*region, 0, blend.width, progress.part(done - 1 / count, done));
    if (survey->outer.isEmpty()) {
      progress.warn(
          fmt::format("region {} has no body of water three voxels wide, so the ocean "
                      "is left as it is",
                      number));
    }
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
