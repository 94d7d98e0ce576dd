// One finding in the Inspector pane.
#pragma once

#include <QFrame>

namespace spindrift {

class Review;

/// Its object name is "finding", and its button's is "fix".
class FindingCard : public QFrame {
 public:
  /// It shows the finding as it now is.
  FindingCard(Review& review, size_t index);

  /// Follows whether it is the chosen one, and whether it is current.
  void refresh();

 protected:
  void mousePressEvent(QMouseEvent* event) override;

 private:
  Review& review_;
  size_t index_;
};

}  // namespace spindrift
