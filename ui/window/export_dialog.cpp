#include "ui/window/export_dialog.h"

#include <QComboBox>
#include <QLineEdit>

#include "engine/core/frames.h"
#include "engine/io/usd/converter.h"
#include "engine/nodes/kinds.h"
#include "engine/pipeline/export.h"
#include "engine/pipeline/staging.h"
#include "ui/look/strings.h"
#include "ui/state/shown_part.h"
#include "ui/state/workspace.h"
#include "ui/window/output_dialog.h"

namespace spindrift {
namespace {

bool isShot(const OpenScene& scene, const std::string& node) {
  return firstKind(scene.document(), scene.registry(), node) == kKindOf<MergedShot>;
}

/// Geometry that is selected, or else what is shown.
std::string likelyNode(const OpenScene& scene) {
  std::string current = scene.currentResult();
  const std::string_view kind = firstKind(scene.document(), scene.registry(), current);
  if (!scene.selection().empty() && (kind == kKindOf<Mesh> || kind == kKindOf<Plants>))
    return current;
  for (const std::string& node : shownNodes(scene.document())) {
    if (scene.document().at(node).type != "camera") return node;
  }
  return current;
}

/// With no node, it is for the whole shot.
QString likelyPath(const OpenScene& scene, const std::string& node) {
  if (node.empty() || isShot(scene, node)) return "out/shot.usdc";
  return toQt("out/" + node + ".####.ply");
}

}  // namespace

std::optional<ExportOrder> askWhatToExport(const Workspace& workspace, QWidget* parent,
                                           const ExportOrder& last) {
  const OpenScene& scene = workspace.scene;
  const std::string likely = likelyNode(scene);
  const auto pathFor = [&](const std::string& name) {
    const bool again = !last.pattern.empty() && last.node.value_or("") == name;
    return again ? toQt(last.pattern) : likelyPath(scene, name);
  };
  QStringList filters;
  for (const ExportFormat& format : exportFormats()) {
    filters << toQt(format.name) + " (*" + toQt(format.extension) + ")";
  }
  OutputDialog dialog(workspace, parent, {"Export", filters, pathFor(likely)});
  auto* node = new QComboBox;
  for (const auto& [name, unused] : workspace.scene.document().nodes) node->addItem(toQt(name));
  node->setCurrentText(toQt(likely));
  const int wholeShot = node->count();
  if (wholeShot > 0) node->addItem("The whole shot, as USD");
  dialog.addRow("Node", node);
  auto* path = dialog.findChild<QLineEdit*>("path");
  // The file follows the node, until the user names one.
  QObject::connect(
      node, &QComboBox::currentIndexChanged, path, [=, offered = path->text()](int index) mutable {
        if (path->text() != offered) return;
        offered = pathFor(index == wholeShot ? "" : node->itemText(index).toStdString());
        path->setText(offered);
      });

  ExportOrder order;
  const bool accepted = dialog.ask([&](const std::string& pattern, std::vector<double> frames) {
    order = {node->currentText().toStdString(), pattern, std::move(frames)};
    const bool holdsFrames = exportFormat(pattern).writeFrames != nullptr;
    if (wholeShot == 0) throw Error("the scene has no node to export");
    if (node->currentIndex() == wholeShot) order.node.reset();
    if ((!order.node || isShot(scene, *order.node)) && !isUsdPath(pattern)) {
      throw Error("only USD holds a whole shot: end the name in .usdc, or choose one node");
    }
    if (isUsdPath(pattern)) requireUsdConverter(pattern);
    if (order.frames.size() > 1 && !hasFrameNumber(pattern) && !holdsFrames) {
      throw Error("several frames would be written to one file: put #### in its name");
    }
  });
  return accepted ? std::optional(order) : std::nullopt;
}

}  // namespace spindrift
