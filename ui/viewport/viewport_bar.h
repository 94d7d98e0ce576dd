// The strip above the viewport: its tools, and which camera it looks through.
#pragma once

#include <functional>

class QWidget;

namespace spindrift {

struct Workspace;

QWidget* makeViewportBar(Workspace& workspace, const std::function<void()>& cameraChosen);

}  // namespace spindrift
