// Every error and warning in the scene. Clicking one selects its node.
#pragma once

class QWidget;

namespace spindrift {

struct Workspace;

QWidget* makeProblemList(Workspace& workspace);

}  // namespace spindrift
