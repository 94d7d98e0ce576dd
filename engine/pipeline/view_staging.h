// From a document to an inspection view that is ready to draw.
#pragma once

#include "engine/pipeline/staging.h"
#include "engine/pipeline/views.h"

namespace spindrift {

struct ViewStage {
  Stage stage;  ///< with a diagram, and the meshes that it is drawn on
  /// The view that was asked for, with whatever was chosen automatically filled in.
  InspectionView settled;
  bool followsCamera = false;  ///< whether water was meshed for the camera
};

/// Measures the shown water, or where there is none, the shown solids. Ranges suit what `camera`
/// sees. Throws an Error or Cancelled.
ViewStage buildViewStage(Evaluator& evaluator, const Request& request, const Camera& camera,
                         const InspectionView& view);

}  // namespace spindrift
