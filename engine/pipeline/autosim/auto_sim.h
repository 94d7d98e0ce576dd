// Sets up a layout's simulations, as ordinary nodes: buoyancy, and for each boat a region, a wake
// and whitewater, with the blend and the mesh that join them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/graph/evaluator.h"

namespace spindrift {

struct AutoSimOptions {
  std::vector<std::string> boats;   ///< if empty, they are found
  std::optional<double> voxelSize;  ///< metres; by default it suits each boat
  double coarseness = 1;            ///< scales that default
};

struct AutoSim {
  Document document;  ///< the layout with the new nodes, which have no positions
  std::vector<std::string> added, regions;
  std::string mesh;
  std::vector<std::string> notes;  ///< a sentence on what was decided for each boat
};

/// Whether a node gives a mesh that is not of water.
bool mayBeBoat(const Document& document, const Registry& registry, const std::string& node);

/// Throws an Error if there is no ocean, or no boat that lacks a region.
AutoSim planAutoSim(Evaluator& evaluator, const Request& request, const AutoSimOptions& options);

/// Of baking all the scene's frames on this machine.
struct AutoSimCost {
  double simulating = 0, meshing = 0;  ///< seconds
  double memory = 0, disk = 0;         ///< bytes
};

/// Simulates a few frames and meshes one, and scales that up. Nothing goes to disk.
AutoSimCost measureAutoSim(const Registry& registry, const AutoSim& plan, const Observer& observer);

/// The notes and the cost, a line to each.
std::string describeAutoSim(const AutoSim& plan, const AutoSimCost& cost);

}  // namespace spindrift
