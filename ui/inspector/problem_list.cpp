#include "ui/inspector/problem_list.h"

#include <QAction>
#include <QListWidget>

#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/workspace.h"

namespace spindrift {

QWidget* makeProblemList(Workspace& workspace) {
  auto* list = new QListWidget;
  list->setObjectName("problem list");
  list->setWordWrap(true);
  list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list->setFocusPolicy(Qt::NoFocus);
  const auto fill = [list, &workspace] {
    list->clear();
    for (const Problem& problem : workspace.activity.problems()) {
      const bool error = problem.severity == Problem::Severity::Error;
      auto* item =
          new QListWidgetItem(iconNamed(error ? "error" : "warning"), toQt(problem.text()));
      item->setData(Qt::UserRole, toQt(problem.node));
      list->addItem(item);
    }
    if (list->count() == 0) (new QListWidgetItem("No errors or warnings.", list))->setFlags({});
  };
  fill();
  QObject::connect(&workspace.activity, &Activity::problemsChanged, list, fill);
  QObject::connect(list, &QListWidget::itemClicked, list, [&workspace](QListWidgetItem* item) {
    workspace.scene.select({item->data(Qt::UserRole).toString().toStdString()});
    workspace.actions["graph.frame"]->trigger();
  });
  return list;
}

}  // namespace spindrift
