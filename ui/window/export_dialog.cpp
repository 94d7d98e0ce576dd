#include "ui/window/export_dialog.h"

#include <QComboBox>
#include <QFileInfo>
#include <QLineEdit>

#include "engine/core/frames.h"
#include "engine/graph/wiring.h"
#include "engine/io/usd/converter.h"
#include "engine/pipeline/export.h"
#include "engine/pipeline/staging.h"
#include "ui/look/strings.h"
#include "ui/state/workspace.h"
#include "ui/window/output_dialog.h"

namespace spindrift {
namespace {

/// What is shown is nearly always the one that is meant.
std::string likelyNode(const OpenScene& scene) {
  for (const std::string& node : shownNodes(scene.document())) {
    const Node& shown = scene.document().at(node);
    // Only USD can hold a merge, and its water is wired in first.
    const auto first = firstWire(scene.registry(), shown);
    if (shown.type == "shot.merge" && first) return first->node;
    if (shown.type != "camera") return node;
  }
  return scene.currentResult();
}

}  // namespace

std::optional<ExportOrder> askWhatToExport(const Workspace& workspace, QWidget* parent,
                                           const std::string& lastPattern) {
  const std::string likely = likelyNode(workspace.scene);
  QStringList filters;
  for (const ExportFormat& format : exportFormats()) {
    filters << toQt(format.name) + " (*" + toQt(format.extension) + ")";
  }
  OutputDialog dialog(
      workspace, parent,
      {"Export", filters, toQt(lastPattern.empty() ? "out/" + likely + ".####.ply" : lastPattern)});
  auto* node = new QComboBox;
  for (const auto& [name, unused] : workspace.scene.document().nodes) node->addItem(toQt(name));
  node->setCurrentText(toQt(likely));
  const int wholeShot = node->count();
  if (wholeShot > 0) node->addItem("The whole shot, as USD");
  dialog.addRow("Node", node);
  auto* path = dialog.findChild<QLineEdit*>("path");
  QObject::connect(node, &QComboBox::activated, path, [=](int index) {
    if (index != wholeShot || isUsdPath(toPath(path->text()))) return;
    path->setText(QFileInfo(path->text()).path() + "/shot.usdc");
  });

  ExportOrder order;
  const bool accepted = dialog.ask([&](const std::string& pattern, std::vector<double> frames) {
    order = {node->currentText().toStdString(), pattern, std::move(frames)};
    const bool holdsFrames = exportFormat(pattern).writeFrames != nullptr;
    if (wholeShot == 0) throw Error("the scene has no node to export");
    if (node->currentIndex() == wholeShot) order.node.reset();
    if (!order.node && !isUsdPath(pattern)) {
      throw Error("only USD holds a whole shot: end the name in .usdc");
    }
    if (isUsdPath(pattern)) requireUsdConverter(pattern);
    if (order.frames.size() > 1 && !hasFrameNumber(pattern) && !holdsFrames) {
      throw Error("several frames would be written to one file: put #### in its name");
    }
  });
  return accepted ? std::optional(order) : std::nullopt;
}

}  // namespace spindrift
