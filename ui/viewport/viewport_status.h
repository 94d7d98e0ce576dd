// The words that say how the picture stands.
#pragma once

#include <string>

namespace spindrift {

struct Workspace;

/// Such as "Preview · mesh 40% · Esc stops". Empty when the picture is final and current.
std::string viewportStatus(const Workspace& workspace);

}  // namespace spindrift
