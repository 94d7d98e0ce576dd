// Lines over the picture that explain the motion: arrows of the current, and the trails of tips.
#pragma once

#include "engine/render/plants/meadow.h"

namespace spindrift {

/// Draws them, for the plants that ask for them, onto the bound target, which holds linear light.
/// They come from the very passes that move the plants, so they suit any motion.
void drawGuides(const std::vector<StagePlants>& plants, ScriptPrograms& scripts, Programs& programs,
                const Viewpoint& view, double exposure);

}  // namespace spindrift
