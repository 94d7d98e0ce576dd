#include <QFile>
#include <QHBoxLayout>
#include <QInputDialog>
#include <QMessageBox>
#include <QToolButton>

#include "engine/graph/edits.h"
#include "engine/graph/scene_file.h"
#include "engine/graph/subnets.h"
#include "ui/graph/graph_edits.h"
#include "ui/graph/graph_pane.h"
#include "ui/graph/level_shapes.h"
#include "ui/graph/saved_tools.h"
#include "ui/look/strings.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

/// Its members come out round the place where it stood.
Addition dissolved(const Document& document, const Registry& registry, const std::string& path) {
  const std::vector<NodeShape> inside = shapesOnLevel(document, registry, path);
  std::vector<std::string> members;
  QPointF middle;
  for (const NodeShape& shape : inside) {
    members.push_back(shape.name);
    middle += shape.body.center() / static_cast<double>(inside.size());
  }
  Addition addition{
      dissolve(moveNodes(document, members, positionOf(document, path) - middle), path)};
  for (const NodeShape& shape :
       shapesOnLevel(addition.document, registry, levelHolding(document, path))) {
    if (!document.find(shape.name) && !document.subnets.contains(shape.name)) {
      addition.nodes.push_back(shape.name);
    }
  }
  return addition;
}

}  // namespace

void GraphPane::bindSubnetCommands() {
  OpenScene& scene = workspace_.scene;
  const auto onSubnet = [&](const char* id, const std::function<void(const std::string&)>& effect) {
    on(id, [&scene, effect] {
      const std::string path = scene.current();
      if (scene.document().subnets.contains(path)) return effect(path);
      Q_EMIT scene.refused("select a subnetwork first; Shift+C makes one of the selected nodes");
    });
  };
  on("subnet.collapse", [this, &scene] {
    add("Collapse", [&](const Document& document) {
      if (scene.selection().empty()) throw Error("select the nodes for the subnetwork first");
      const std::string path = freeName(document, pathIn(scene.level(), kSubnetType));
      return Addition{collapse(document, scene.selection(), path), {path}};
    });
  });
  onSubnet("subnet.dissolve", [this, &scene](const std::string& path) {
    add("Dissolve", [&](const Document& now) { return dissolved(now, scene.registry(), path); });
  });
  onSubnet("subnet.enter", [&scene](const std::string& path) { scene.enter(path); });
  onSubnet("subnet.tool", [this](const std::string& path) { saveTool(path); });
  on("subnet.leave", [&scene] {
    if (!scene.level().empty()) scene.select({scene.level()});
  });
  on("subnet.output", [&scene] {
    scene.edit("Set output", [&](Document document) {
      if (scene.level().empty() || !isWithin(scene.currentResult(), scene.level())) {
        throw Error("select a node inside a subnetwork first");
      }
      document.subnets.at(scene.level()).output = scene.currentResult();
      return document;
    });
  });
}

void GraphPane::saveTool(const std::string& path) {
  OpenScene& scene = workspace_.scene;
  bool accepted = false;
  const QString name = QInputDialog::getText(this, "Save as Tool", "Its name in the Tab menu",
                                             QLineEdit::Normal, toQt(shortName(path)), &accepted)
                           .trimmed();
  if (!accepted) return;
  try {
    const std::filesystem::path file = toolPath(workspace_.userFolder, name.toStdString());
    if (QFile::exists(toQt(file.native())) &&
        QMessageBox::question(this, "Overwrite?", "There is a tool " + name + ". Overwrite it?") !=
            QMessageBox::Yes) {
      return;
    }
    saveScene(extract(scene.document(), {&path, 1}), scene.registry(), file);
    Q_EMIT scene.informed("Saved tool." + name + ", which Tab now offers in any scene");
  } catch (const Error& error) {
    Q_EMIT scene.refused(toQt(error.what()));
  }
}

void GraphPane::showBreadcrumb() {
  // Later, because one of its own buttons may have caused this.
  if (breadcrumb_) {
    breadcrumb_->hide();
    std::exchange(breadcrumb_, nullptr)->deleteLater();
  }
  OpenScene& scene = workspace_.scene;
  if (scene.level().empty()) return;
  breadcrumb_ = new QFrame(this);
  breadcrumb_->setObjectName("breadcrumb");
  auto* row = new QHBoxLayout(breadcrumb_);
  row->setContentsMargins(4, 2, 4, 2);
  row->setSpacing(0);
  std::string below;
  for (std::string level = scene.level();; level = levelOf(below = level)) {
    auto* button = new QToolButton;
    const QString name = level.empty() ? "Scene" : withoutMnemonics(toQt(shortName(level)));
    button->setObjectName("level:" + toQt(level));
    button->setText(below.empty() ? name : name + "  ›");
    button->setFocusPolicy(Qt::NoFocus);
    connect(button, &QToolButton::clicked, this, [&scene, below] {
      if (!below.empty()) scene.select({below});
    });
    row->insertWidget(0, button);
    if (level.empty()) break;
  }
  breadcrumb_->move(6, 6);
  breadcrumb_->show();
}

}  // namespace spindrift
