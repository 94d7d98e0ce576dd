#include "ui/viewport/viewport_bar.h"

#include <QMenu>
#include <QToolBar>
#include <QToolButton>

#include "engine/pipeline/staging.h"
#include "ui/look/strings.h"
#include "ui/state/workspace.h"
#include "ui/viewport/view_commands.h"

namespace spindrift {
namespace {

QString cameraName(const std::string& node) {
  return node.empty() ? "Free camera" : withoutMnemonics(toQt(node));
}

QToolButton* makeCameraButton(Workspace& workspace, const std::function<void()>& chosen) {
  auto* button = new QToolButton;
  auto* menu = new QMenu(button);
  button->setMenu(menu);
  button->setPopupMode(QToolButton::InstantPopup);
  button->setObjectName("camera");
  button->setFocusPolicy(Qt::NoFocus);
  button->setToolTip("The camera to look through");
  button->setText(cameraName(""));
  Viewer& viewer = workspace.viewer;
  QObject::connect(&viewer, &Viewer::cameraChanged, button,
                   [button, &viewer] { button->setText(cameraName(viewer.camera())); });
  QObject::connect(menu, &QMenu::aboutToShow, [menu, chosen, &viewer, &scene = workspace.scene] {
    menu->clear();
    std::vector<std::string> nodes = cameraNodes(scene.document(), scene.registry());
    nodes.emplace_back();
    for (const std::string& node : nodes) {
      menu->addAction(cameraName(node), [node, chosen, &viewer] {
        viewer.lookThrough(node);
        chosen();
      });
    }
  });
  return button;
}

}  // namespace

QWidget* makeViewportBar(Workspace& workspace, const std::function<void()>& cameraChosen) {
  auto* bar = new QToolBar;
  bar->setIconSize({18, 18});
  for (const ActionSpec& spec : actionTable()) {
    if (spec.menu != "View" || spec.icon.empty()) continue;
    if ((spec.flags & ActionSpec::StartsGroup) != 0) bar->addSeparator();
    bar->addAction(workspace.actions[spec.id]);
  }
  auto* gap = new QWidget;
  gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  bar->addWidget(gap);
  bar->addAction(workspace.actions["inspect.pane"]);
  bar->addAction(workspace.actions["file.flipbook"]);
  bar->addWidget(makeViewButton(workspace));
  bar->addWidget(makeCameraButton(workspace, cameraChosen));
  return bar;
}

}  // namespace spindrift
