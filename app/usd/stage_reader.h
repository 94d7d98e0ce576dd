// Walking a composed stage: through native instances and point instancers, and past guides and
// proxies.
#pragma once

#include <pxr/usd/usd/stage.h>

#include "app/usd/complaints.h"
#include "app/usd/skins.h"
#include "engine/io/usd/messages.h"

namespace spindrift::usd {

class StageReader {
 public:
  /// Throws an Error if the file cannot be opened. Missing layers are only warnings.
  StageReader(std::string path, Complaints& complaints);

  const std::string& path() const { return path_; }
  const Outline& outline() const { return outline_; }
  std::vector<Shape> shapes(const AskShapes& ask) const;

 private:
  std::string path_;
  Complaints& complaints_;
  pxr::UsdStageRefPtr stage_;
  Skins skins_;
  Outline outline_;
};

/// See AskFiles.
std::vector<std::string> filesOf(const std::string& path);

}  // namespace spindrift::usd
