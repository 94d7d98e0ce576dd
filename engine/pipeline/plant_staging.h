// Putting plants on a stage.
#pragma once

#include "engine/graph/evaluator.h"
#include "engine/render/stage.h"

namespace spindrift {

/// Adds a node's plants, with their past if they show trails.
void addPlants(Stage& stage, Evaluator& evaluator, const Request& request, const Link& link);

/// For a stage that shows plants alone: the ground that they stand on. And for one with no water,
/// the ocean that moves them, or a light sea if they are under y = 0, to be seen from below.
void addSurroundings(Stage& stage, Evaluator& evaluator, const Request& request);

}  // namespace spindrift
