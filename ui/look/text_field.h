// A line of text that mirrors a value kept elsewhere. Enter or leaving it commits, Esc reverts,
// and both hand the keys back to the pane under the pointer. Tab goes on to the next field.
#pragma once

#include <QLineEdit>
#include <functional>

namespace spindrift {

class TextField : public QLineEdit {
 public:
  /// `commit` is called only with text that the user has changed.
  explicit TextField(std::function<void(const QString&)> commit);

  /// The value as it now is. It never overwrites what is being typed.
  void present(const QString& value);

  std::function<void()> onLeft;
  bool showsEnd = false;  ///< of text that is too long, as suits a path

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;
  bool focusNextPrevChild(bool next) override;

 private:
  void finish();

  std::function<void(const QString&)> commit_;
  QString value_;
};

/// Sets a property that the style sheet selects on.
void setStyleFlag(QWidget* widget, const char* name, const QVariant& value);

}  // namespace spindrift
