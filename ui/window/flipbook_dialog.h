// Asks which camera, size and frames a flipbook has, and where it goes.
#pragma once

#include "engine/pipeline/flipbook.h"

class QWidget;

namespace spindrift {

struct Workspace;

/// `view` is the viewport's camera. The result has been checked, and any file that it overwrites
/// has been asked about.
std::optional<Flipbook> askForFlipbook(const Workspace& workspace, QWidget* parent,
                                       const Camera& view, const std::string& lastPath);

}  // namespace spindrift
