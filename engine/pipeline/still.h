// Rendering frames of a scene to files, with no window.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "engine/gpu/headless_context.h"
#include "engine/graph/evaluator.h"
#include "engine/pipeline/staging.h"
#include "engine/pipeline/views.h"
#include "engine/pipeline/wedge.h"
#include "engine/render/renderer.h"

namespace spindrift {

struct StillOptions {
  /// The camera's node. By default it is the scene's first, or else a view of whatever is shown.
  std::string camera;
  std::optional<Vec2i> size;  ///< by default the camera's resolution
  DrawOptions draw;
  std::optional<Camera> view;  ///< a camera that is no node, in place of `camera`
  Fidelity fidelity = Fidelity::Final;
  std::optional<Box3d> crop;  ///< only this part is meshed, and the rest is the preview
  bool imagePlanes = false;   ///< they are never in an EXR
  /// Drawn in place of the beauty, and always from meshes.
  std::optional<InspectionView> inspection;
  bool legend = true;          ///< of an inspection view; it is never in an EXR
  std::optional<Wedge> wedge;  ///< makes the picture a contact sheet
};

/// Throws an Error unless a picture can be written in the format that the extension names.
void requirePictureFormat(const std::filesystem::path& path);

/// Holds an OpenGL context, so it is used on the thread that made it.
class StillRenderer {
 public:
  /// Draws the shown nodes at the request's frame, and writes a file atomically: a PNG, or a linear
  /// EXR with the channels Z, matte.water and matte.solids beside the beauty.
  void render(Evaluator& evaluator, const Request& request, const StillOptions& options,
              const std::filesystem::path& path);

  /// Draws them for display.
  Picture picture(Evaluator& evaluator, const Request& request, const StillOptions& options);

  /// The last picture's inspection view, with the range and all else that was chosen for it.
  const std::optional<InspectionView>& settledView() const { return settled_; }

 private:
  Picture sheet(Evaluator& evaluator, const Request& request, const StillOptions& options);

  /// Gives the picture's size.
  Vec2i draw(Evaluator& evaluator, const Request& request, const StillOptions& options);

  HeadlessContext context_;
  Renderer renderer_;
  std::optional<InspectionView> settled_;
  Legend legend_;
};

}  // namespace spindrift
