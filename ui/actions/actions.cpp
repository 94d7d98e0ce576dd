#include "ui/actions/actions.h"

#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <QWidget>
#include <QWindow>

#include "engine/core/error.h"
#include "ui/look/strings.h"
#include "ui/look/theme.h"

namespace spindrift {
namespace {

/// A field that is being typed in keeps its keys, except for the commands of the File menu.
QWidget* fieldBeingTypedIn(QObject* window) {
  auto* focus = qobject_cast<QWidget*>(static_cast<QWindow*>(window)->focusObject());
  return focus && focus->isVisible() && focus->testAttribute(Qt::WA_InputMethodEnabled) ? focus
                                                                                        : nullptr;
}

bool isUnder(const QWidget* widget, QPoint pointer) {
  return widget->rect().contains(widget->mapFromGlobal(pointer));
}

}  // namespace

Actions::Actions() {
  for (const ActionSpec& spec : actionTable()) {
    const QList<QKeySequence> keys = QKeySequence::listFromString(toQt(spec.keys));
    const QString shown = keys.value(0).toString();
    // The keys are only written in the menu: Qt's own shortcuts would follow the focus.
    auto* action = new QAction(toQt(spec.label) + '\t' + shown, this);
    action->setIconText(toQt(spec.label));
    action->setCheckable((spec.flags & ActionSpec::Toggle) != 0);
    action->setStatusTip(toQt(spec.help));
    action->setToolTip(toQt(spec.label) + (shown.isEmpty() ? "" : "  (" + shown + ")") + '\n' +
                       toQt(spec.help));
    if (!spec.icon.empty()) action->setIcon(iconNamed(spec.icon));
    action->setIconVisibleInMenu(false);
    actions_[spec.id] = action;
    for (const QKeySequence& key : keys) {
      if (key.isEmpty()) continue;
      const bool fresh = byKey_.emplace(std::pair(spec.scope, key[0].toCombined()), &spec).second;
      ensure(fresh, "a key has one meaning in a pane");
    }
  }
  qApp->installEventFilter(this);
}

QAction* Actions::operator[](std::string_view id) const {
  ensure(actions_.contains(id), "every action is in the table");
  return actions_.at(id);
}

void Actions::on(std::string_view id, QObject* owner, std::function<void()> effect) {
  bound_.insert((*this)[id]);
  connect((*this)[id], &QAction::triggered, owner, std::move(effect));
}

void Actions::onToggle(std::string_view id, QObject* owner, bool checked,
                       std::function<void(bool)> effect) {
  bound_.insert((*this)[id]);
  (*this)[id]->setChecked(checked);
  effect(checked);
  connect((*this)[id], &QAction::toggled, owner, std::move(effect));
}

bool Actions::navigating(Qt::KeyboardModifiers modifiers) const {
  return modifiers.testFlag(Qt::AltModifier) || isHeld(Qt::Key_Space);
}

bool Actions::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::ApplicationDeactivate) held_.clear();
  // Input reaches a window first, and then a widget: look at it once.
  if (!watched->isWindowType()) return false;
  switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::Wheel:
      spaceIsATap_ = false;
      [[fallthrough]];
    case QEvent::MouseMove:
      if (!QApplication::activePopupWidget()) {
        pointer_ = static_cast<QSinglePointEvent*>(event)->globalPosition().toPoint();
      }
      return false;
    case QEvent::KeyPress: {
      if (QApplication::activePopupWidget() || QApplication::activeModalWidget()) return false;
      const auto& key = *static_cast<QKeyEvent*>(event);
      if (QWidget* field = fieldBeingTypedIn(watched)) {
        const ActionSpec* spec = find(key.keyCombination());
        if (!spec || spec->menu != "File") return false;
        field->clearFocus();  // So that what was typed is saved.
      }
      return keyPressed(key);
    }
    case QEvent::KeyRelease:
      return keyReleased(*static_cast<QKeyEvent*>(event));
    default:
      return false;
  }
}

bool Actions::keyPressed(const QKeyEvent& event) {
  if (event.key() == Qt::Key_Space) {
    if (held_.insert(Qt::Key_Space).second) spaceIsATap_ = true;
    return true;
  }
  spaceIsATap_ = false;
  const ActionSpec* spec = find(event.keyCombination());
  if (!spec) {
    held_.insert(event.key());
    return false;
  }
  // A dialog that opened in the middle of a drag would swallow the end of it.
  const bool dragging = QGuiApplication::mouseButtons() != Qt::NoButton;
  if (dragging && spec->id != "edit.stop" && spec->menu != "Time") return true;
  if (!event.isAutoRepeat() || (spec->flags & ActionSpec::Repeats) != 0) {
    (*this)[spec->id]->trigger();
  }
  return true;
}

bool Actions::keyReleased(const QKeyEvent& event) {
  if (event.isAutoRepeat() || held_.erase(event.key()) == 0) return false;
  if (event.key() != Qt::Key_Space) return false;
  if (spaceIsATap_) (*this)[find(Qt::Key_Space)->id]->trigger();
  return true;
}

const ActionSpec* Actions::find(QKeyCombination keys) const {
  const QKeyCombination plain(keys.keyboardModifiers() & ~Qt::KeypadModifier, keys.key());
  for (const Scope scope : {scopeUnderPointer(), Scope::Window}) {
    const auto found = byKey_.find({scope, plain.toCombined()});
    if (found != byKey_.end()) return found->second;
  }
  return nullptr;
}

Scope Actions::scopeUnderPointer() const {
  Scope under = Scope::Window;
  const QWidget* lastTop = nullptr;
  for (const auto& [scope, pane] : panes_) {
    // A pane behind another's tab counts as visible, but lies outside its window.
    if (pane->isVisible() && isUnder(pane, pointer_) && isUnder(pane->window(), pointer_)) {
      // A floating pane lies over those that are docked.
      if (!lastTop || pane->window()->parentWidget()) under = scope;
      lastTop = pane->window();
    }
  }
  return under;
}

}  // namespace spindrift
