// Writing a version of a publish. graph/publishes.h reads one.
#pragma once

#include "engine/graph/evaluator.h"
#include "engine/graph/publishes.h"

namespace spindrift {

struct PublishOptions {
  std::filesystem::path to;
  std::string note;
  std::string author;  ///< by default, the user
};

/// Adds the next version, whole or not at all, however many others publish at once. Its files are
/// read-only. Throws an Error if what the scene shows is broken, or Cancelled.
Published publishScene(Evaluator& evaluator, const Request& request, const PublishOptions& options);

}  // namespace spindrift
