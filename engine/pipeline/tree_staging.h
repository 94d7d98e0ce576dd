// Putting curves, trees and forests on a stage.
#pragma once

#include "engine/graph/evaluator.h"
#include "engine/render/stage.h"

namespace spindrift {

/// Whether the link gives one of those, or a clip library, whatever it has been wired in as.
bool givesTrees(const Document& document, const Registry& registry, const Link& link);

/// Bare curves are drawn as tubes, and a clip library as its plant in a fresh breeze. Clips that
/// have to be baked for it go to the disk cache.
void addTrees(Stage& stage, Evaluator& evaluator, const Request& request, const Link& link);

/// Round the stage's trees and forests.
Box3d treeBounds(const Stage& stage);

}  // namespace spindrift
