// Edits a text parameter that holds comma-separated rows under a header.
#pragma once

#include <QTableWidget>
#include <functional>

namespace spindrift {

/// There is always one blank row to type into, and a row that is cleared goes.
class TableField : public QTableWidget {
 public:
  explicit TableField(std::function<void(const std::string&)> commit);

  void present(const std::string& text);

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void fill(const std::string& text);
  QStringList cellsOf(int row) const;
  std::string text() const;

  std::function<void(const std::string&)> commit_;
  std::string shown_;
};

}  // namespace spindrift
