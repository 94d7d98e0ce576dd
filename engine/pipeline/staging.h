// From a document to what a viewer draws.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/geometry/camera.h"
#include "engine/graph/evaluator.h"
#include "engine/render/stage.h"

namespace spindrift {

enum class Fidelity {
  Preview,  ///< a meshing node is stood in for by the surface that it would mesh, which is quick
  Final,    ///< every node's own result
};

/// The node with the display flag; where none has it, every result that no other node consumes.
std::vector<std::string> shownNodes(const Document& document);

/// A wire, and the kind that it is taken as.
struct ShownSource {
  Link link;
  std::string_view kind;

  bool operator==(const ShownSource&) const = default;
};

/// Whether a kind is nothing to look at alone, so that the whole scene is shown for it.
bool isShownOnScene(std::string_view kind);

/// What the shown nodes pass on. A merge is opened and not evaluated, so that a preview of it does
/// not wait for its meshes.
std::vector<ShownSource> shownSources(const Document& document, const Registry& registry);

/// Whether a final stage would differ from the preview.
bool hasFinalStage(const Document& document, const Registry& registry);

/// Evaluates the shown nodes. Oceans stay oceans, for the GPU; bounded surfaces are meshed lightly.
/// The look is that of a shown merge, or else the scene's first.
Stage buildStage(Evaluator& evaluator, const Request& request, Fidelity fidelity,
                 bool imagePlanes = true);

/// That look alone.
Look shownLook(Evaluator& evaluator, const Request& request);

/// The mesh of a node that has a mesher, with the ocean that shades it.
StageMesh stagedWaterMesh(Evaluator& evaluator, const Request& request, const std::string& node);

/// The wavelength in metres under which a node's mesher leaves waves to displacement; 0 if it has
/// none, or if they have been baked back in.
double bandThreshold(const Request& request, const Registry& registry, const std::string& node);

/// The scene's cameras, by name; first comes the one that the shown nodes are meshed for, if any.
std::vector<std::string> cameraNodes(const Document& document, const Registry& registry);

}  // namespace spindrift
