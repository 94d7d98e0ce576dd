// Progress bars in the cells of a list or a tree.
#pragma once

class QAbstractItemDelegate;
class QObject;

namespace spindrift {

/// Draws a bar in each cell that holds a share, from 0 to 1, in the role.
QAbstractItemDelegate* makeProgressCells(int role, QObject* parent);

}  // namespace spindrift
