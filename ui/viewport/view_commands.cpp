#include "ui/viewport/view_commands.h"

#include <QMenu>
#include <QToolButton>

#include "ui/look/strings.h"
#include "ui/state/views.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

std::string idOf(ViewKind kind) { return "views." + std::string(nameOf(kind).name); }

/// The attribute view starts on the first attribute, and then goes on to the next.
void chooseKind(Views& views, ViewKind kind) {
  InspectionView view{kind};
  if (kind == ViewKind::Attribute) {
    const std::vector<std::string> names = views.attributes();
    const auto now = views.chosen();
    const auto next = std::ranges::upper_bound(names, now && now->kind == kind ? now->subject : "");
    view.subject = next != names.end() ? *next : names.empty() ? "normal" : names.front();
  }
  views.choose(view);
}

void stepView(Views& views, int by) {
  const auto now = views.chosen();
  const int count = static_cast<int>(viewNames().size()), beauty = count;
  const int next = ((now ? static_cast<int>(now->kind) : beauty) + count + 1 + by) % (count + 1);
  next == beauty ? views.choose({}) : chooseKind(views, static_cast<ViewKind>(next));
}

void bindCommands(Actions& actions, Views& views, QObject* owner) {
  actions.on("views.beauty", owner, [&views] { views.choose({}); });
  for (const ViewName& name : viewNames()) {
    actions.on(idOf(name.kind), owner, [&views, kind = name.kind] { chooseKind(views, kind); });
  }
  actions.on("views.next", owner, [&views] { stepView(views, 1); });
  actions.on("views.previous", owner, [&views] { stepView(views, -1); });
  actions.on("views.magnify", owner, [&views] { views.magnify(2); });
  actions.on("views.reduce", owner, [&views] { views.magnify(0.5); });
  actions.on("views.auto", owner, [&views] {
    if (const auto now = views.chosen()) {
      views.choose(InspectionView{.kind = now->kind, .subject = now->subject, .slice = now->slice});
    }
  });
  actions.on("views.turn", owner, [&views] {
    if (const auto now = views.chosen()) views.placeSlice({(now->slice.axis + 1) % 3});
  });
  actions.on("views.mark", owner, [&views] { views.markA(); });
}

void fillMenu(QMenu& menu, const Actions& actions, Views& views) {
  menu.addAction(actions["views.beauty"]);
  menu.addSeparator();
  for (const ViewName& name : viewNames()) {
    if (name.kind != ViewKind::Attribute) menu.addAction(actions[idOf(name.kind)]);
  }
  QMenu* attributes = menu.addMenu("Attribute");
  QObject::connect(attributes, &QMenu::aboutToShow, [attributes, &views] {
    attributes->clear();
    for (const std::string& name : views.attributes()) {
      attributes->addAction(withoutMnemonics(toQt(name)), [&views, name] {
        views.choose(InspectionView{ViewKind::Attribute, name});
      });
    }
  });
  menu.addSeparator();
  menu.addAction(actions["views.mark"]);
}

}  // namespace

QWidget* makeViewButton(Workspace& workspace) {
  Views& views = *workspace.views;
  Actions& actions = workspace.actions;
  auto* button = new QToolButton;
  button->setObjectName("view");
  button->setMenu(new QMenu(button));
  button->setPopupMode(QToolButton::InstantPopup);
  button->setFocusPolicy(Qt::NoFocus);
  button->setToolTip("The inspection view. V over the viewport steps through them.");
  bindCommands(actions, views, button);
  fillMenu(*button->menu(), actions, views);
  const auto follow = [button, &views, &actions] {
    const auto now = views.chosen();
    button->setText(now ? toQt(nameOf(now->kind).title) : "Beauty");
    actions["views.beauty"]->setChecked(!now);
    for (const ViewName& name : viewNames()) {
      actions[idOf(name.kind)]->setChecked(now && now->kind == name.kind);
    }
  };
  follow();
  QObject::connect(&views, &Views::choiceChanged, button, follow);
  return button;
}

}  // namespace spindrift
