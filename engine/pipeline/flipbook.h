// Rendering a run of frames, to pictures or to a movie.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/pipeline/still.h"

namespace spindrift {

struct Flipbook {
  /// A .png or .exr with #### for the frame, or one .mp4, which plays at the scene's rate. It may
  /// use `~` and `$VAR`.
  std::string path;
  std::vector<double> frames;
  StillOptions picture;

  // These may be empty, and are called on the rendering thread.
  std::function<void(size_t index)> onFrame;  ///< as the work on frames[index] starts
  std::function<void(const std::filesystem::path&)> onWritten;
};

bool isMovie(const std::filesystem::path& path);

/// Why the path does not suit the number of frames, if it does not.
std::optional<std::string> namingProblem(const Flipbook& flipbook);

/// Makes an OpenGL context of its own, so call it on a thread that has none. Throws an Error, or
/// Cancelled once the observer is stopped; whole pictures are then kept, but no part of a movie.
void renderFlipbook(Evaluator& evaluator, const Document& document, const Flipbook& flipbook,
                    const Observer& observer = {});

}  // namespace spindrift
