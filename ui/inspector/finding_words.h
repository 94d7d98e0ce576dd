// How a finding looks and reads, wherever it is shown.
#pragma once

#include <QColor>
#include <string>

#include "engine/pipeline/inspecting/findings.h"

namespace spindrift {

QColor severityColour(Severity severity);

/// "Thin sheet".
std::string titleOf(const Finding& finding);

/// "blend.width", or the node alone if no parameter is to blame.
std::string blameOf(const Finding& finding);

}  // namespace spindrift
