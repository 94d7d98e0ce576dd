// Stages that are quicker than the final one and truer than the preview: a crop meshed in full
// within the preview, and the light meshes of the disk cache.
#pragma once

#include "engine/pipeline/staging.h"

namespace spindrift {

enum class CropQuality {
  Coarse,  ///< with a sixteenth of the triangles, to show while the final one is made
  Final,
};

/// The shown nodes that have a mesher.
std::vector<std::string> shownMeshes(const Document& document, const Registry& registry);

/// The document with every shown mesh cropped to the box.
Document withShownCrop(Document document, const Registry& registry, const Box3d& box);

/// `preview` with the shown meshes' own triangles in place of its water inside the box. Throws an
/// Error if no shown node has a mesher.
Stage withMeshedCrop(Stage preview, Evaluator& evaluator, const Request& request, const Box3d& box,
                     CropQuality quality);

/// The shown meshes' light previews, if they are all in the cache, with whatever else is shown.
std::optional<Stage> cachedPreviewStage(Evaluator& evaluator, const Request& request);

/// A crop of full height over a patch of (x, z).
Box3d cropOver(const Box2d& patch);

/// The crop that holds the stage's water as seen in a rectangle of the camera's pixels, or nothing
/// if there is none. Toward the horizon it stops at twenty times the nearest water's distance.
std::optional<Box3d> cropBehind(const Box2d& pixels, const Camera& camera, const Stage& stage);

}  // namespace spindrift
