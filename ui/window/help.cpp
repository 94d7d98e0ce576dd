#include "ui/window/help.h"

#include <QAction>
#include <QDialog>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

#include "ui/look/strings.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

struct Step {
  const char *title, *text, *button, *action;
};

constexpr Step kSteps[] = {
    {"Shape the sea", "Click a node, then drag its sliders. Drag in the view to look round.",
     "Add a node  (Tab)", "graph.add"},
    {"Time it", "Select a swell, stop on a frame, and drag its crest. A gauge plots the result.",
     "Wave gauge  (G)", "view.gauge"},
    {"Keep it calm", "Paint where the waves should die. Drop a mesh on the window to add a prop.",
     "Paint a calm region", "graph.calm"},
    {"Send it on", "Render a movie while you go on working. File > Export writes meshes.",
     "Flipbook…", "file.flipbook"},
};

}  // namespace

QWidget* makeGettingStarted(Workspace& workspace) {
  auto* strip = new QFrame;
  strip->setObjectName("start");
  auto* grid = new QGridLayout(strip);
  grid->setContentsMargins(16, 10, 10, 12);
  grid->setHorizontalSpacing(22);
  grid->setVerticalSpacing(5);
  const auto addButton = [&](const char* label, const char* id) {
    auto* button = new QPushButton(label);
    button->setObjectName(label);
    button->setFocusPolicy(Qt::NoFocus);
    QObject::connect(button, &QPushButton::clicked, workspace.actions[id], &QAction::trigger);
    return button;
  };
  int column = 0;
  for (const Step& step : kSteps) {
    auto* title = new QLabel(QString::number(column + 1) + "  " + step.title);
    title->setProperty("role", "step");
    auto* text = new QLabel(step.text);
    text->setProperty("role", "dim");
    text->setWordWrap(true);
    grid->addWidget(title, 0, column);
    grid->addWidget(text, 1, column, Qt::AlignTop);
    grid->addWidget(addButton(step.button, step.action), 2, column, Qt::AlignLeft);
    grid->setColumnStretch(column++, 1);
  }
  grid->addWidget(addButton("Got it", "help.start"), 2, column);
  return strip;
}

void showKeys(QWidget* parent) {
  auto* dialog = new QDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Keys go to the pane under the pointer");
  auto* tree = new QTreeWidget;
  tree->setHeaderLabels({"Command", "Keys", "Pane", "Does"});
  QTreeWidgetItem* menu = nullptr;
  for (const ActionSpec& spec : actionTable()) {
    if (!menu || menu->text(0) != toQt(spec.menu))
      menu = new QTreeWidgetItem(tree, {toQt(spec.menu)});
    menu->addChild(new QTreeWidgetItem(
        {toQt(spec.label), toQt(spec.keys), toQt(paneName(spec.scope)), toQt(spec.help)}));
  }
  tree->expandAll();
  for (const int column : {0, 1, 2}) tree->resizeColumnToContents(column);
  (new QVBoxLayout(dialog))->addWidget(tree);
  dialog->resize(860, 620);
  dialog->open();
}

}  // namespace spindrift
