// The points and attributes of the current node's geometry, as a table.
#pragma once

class QWidget;

namespace spindrift {

struct Workspace;

QWidget* makeSpreadsheet(Workspace& workspace);

}  // namespace spindrift
