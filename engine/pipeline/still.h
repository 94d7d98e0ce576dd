// Rendering frames of a scene to files, with no window.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "engine/gpu/headless_context.h"
#include "engine/graph/evaluator.h"
#include "engine/render/renderer.h"

namespace spindrift {

struct StillOptions {
  /// The camera's node. By default it is the scene's first, or else a view of whatever is shown.
  std::string camera;
  std::optional<Vec2i> size;  ///< by default the camera's resolution
  DrawOptions draw;
};

/// Throws an Error unless a picture can be written in the format that the extension names.
void requirePictureFormat(const std::filesystem::path& path);

/// Holds an OpenGL context, so it is used on the thread that made it.
class StillRenderer {
 public:
  /// Draws the shown nodes at the request's frame, and writes PNG or linear EXR atomically.
  void render(Evaluator& evaluator, const Request& request, const StillOptions& options,
              const std::filesystem::path& path);

 private:
  HeadlessContext context_;
  Renderer renderer_;
};

}  // namespace spindrift
