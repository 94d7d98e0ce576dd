// Help within the window: the first steps, and the list of keys.
#pragma once

class QWidget;

namespace spindrift {

struct Workspace;

/// A strip for under the viewport, so that the sea stays in sight.
QWidget* makeGettingStarted(Workspace& workspace);

void showKeys(QWidget* parent);

}  // namespace spindrift
