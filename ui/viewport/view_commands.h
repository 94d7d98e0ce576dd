// The commands that choose and adjust inspection views.
#pragma once

class QWidget;

namespace spindrift {

struct Workspace;

/// The button that names the view and offers the others. The commands last as long as it does.
QWidget* makeViewButton(Workspace& workspace);

}  // namespace spindrift
