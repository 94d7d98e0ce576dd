// The table's commands as Qt actions, and the rule that keys go to the pane under the pointer.
#pragma once

#include <QObject>
#include <QPoint>
#include <functional>
#include <map>
#include <set>

#include "ui/actions/action_table.h"

class QAction;
class QKeyEvent;
class QWidget;

namespace spindrift {

class Actions : public QObject {
 public:
  Actions();

  /// The action must be in the table.
  QAction* operator[](std::string_view id) const;

  /// Gives an action its effect, for as long as `owner` lives.
  void on(std::string_view id, QObject* owner, std::function<void()> effect);
  /// The same for a toggle, which starts as `checked`.
  void onToggle(std::string_view id, QObject* owner, bool checked,
                std::function<void(bool)> effect);
  bool hasEffect(std::string_view id) const { return bound_.contains((*this)[id]); }

  void addPane(Scope scope, QWidget* pane) { panes_[scope] = pane; }

  /// Where the pointer was last seen, on the screen.
  QPoint pointer() const { return pointer_; }

  /// Whether a key that changes what a drag does, such as Y, is down.
  bool isHeld(Qt::Key key) const { return held_.contains(key); }
  /// Whether a drag should move the view: Alt or Space is down.
  bool navigating(Qt::KeyboardModifiers modifiers) const;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  bool keyPressed(const QKeyEvent& event);
  bool keyReleased(const QKeyEvent& event);
  const ActionSpec* find(QKeyCombination keys) const;
  Scope scopeUnderPointer() const;

  std::map<std::string_view, QAction*> actions_;
  std::map<std::pair<Scope, int>, const ActionSpec*> byKey_;
  std::set<const QAction*> bound_;
  std::map<Scope, QWidget*> panes_;
  QPoint pointer_;
  std::set<int> held_;
  bool spaceIsATap_ = false;
};

}  // namespace spindrift
