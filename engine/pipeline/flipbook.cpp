#include "engine/pipeline/flipbook.h"

#include <fmt/core.h>

#include "engine/core/frames.h"
#include "engine/core/text.h"
#include "engine/io/movie.h"

namespace spindrift {

bool isMovie(const std::filesystem::path& path) {
  return lowerCase(path.extension().string()) == ".mp4";
}

std::optional<std::string> namingProblem(const Flipbook& flipbook) {
  const bool numbered = hasFrameNumber(flipbook.path), movie = isMovie(flipbook.path);
  if (flipbook.frames.empty()) return "there are no frames to render";
  if (movie && numbered) {
    return fmt::format("a movie is one file: take the frame number out of {}", flipbook.path);
  }
  if (movie || numbered || flipbook.frames.size() == 1) return std::nullopt;
  return fmt::format(
      "{} frames would all be written to {}: put #### in its name, render an .mp4, or choose one "
      "with --frames",
      flipbook.frames.size(), flipbook.path);
}

void renderFlipbook(Evaluator& evaluator, const Document& document, const Flipbook& flipbook,
                    const Observer& observer) {
  const bool toMovie = isMovie(flipbook.path);
  if (!toMovie) requirePictureFormat(flipbook.path);
  if (const auto problem = namingProblem(flipbook)) throw Error(*problem);

  StillRenderer renderer;
  StillOptions options = flipbook.picture;
  std::optional<MovieWriter> movie;
  for (size_t i = 0; i < flipbook.frames.size(); ++i) {
    if (flipbook.onFrame) flipbook.onFrame(i);
    const Request request{document, flipbook.frames[i], observer};
    const std::filesystem::path path = expandPath(withFrame(flipbook.path, request.frame), "");
    if (toMovie) {
      const Picture picture = renderer.picture(evaluator, request, options);
      options.size = picture.size;                  // The camera's own may be keyed.
      options.inspection = renderer.settledView();  // A colour must keep its meaning.
      if (!movie) movie.emplace(path, picture.size, document.fps);
      movie->add(picture.rgba);
      if (i + 1 < flipbook.frames.size()) continue;
      movie->finish(Progress({observer.stop}));
    } else {
      renderer.render(evaluator, request, options, path);
    }
    if (flipbook.onWritten) flipbook.onWritten(path);
  }
}

}  // namespace spindrift
