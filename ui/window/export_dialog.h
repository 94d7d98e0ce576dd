// Asks what to export, at which frames, and where to.
#pragma once

#include <optional>
#include <string>
#include <vector>

class QWidget;

namespace spindrift {

struct Workspace;

struct ExportOrder {
  std::optional<std::string> node;  ///< with none, the whole shot
  std::string pattern;              ///< a whole path
  std::vector<double> frames;
};

/// The order has been checked, and any file that it overwrites has been asked about. The node
/// of the `last` order is offered the same file again.
std::optional<ExportOrder> askWhatToExport(const Workspace& workspace, QWidget* parent,
                                           const ExportOrder& last);

}  // namespace spindrift
