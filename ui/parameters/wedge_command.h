// The item of a parameter's menu that shows several of its values side by side in the viewport.
#pragma once

#include "ui/state/param_edits.h"

class QMenu;

namespace spindrift {

void addWedgeCommand(QMenu& menu, Workspace& workspace, const ParamRef& param);

}  // namespace spindrift
