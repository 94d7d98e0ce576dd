// The findings in what is shown, worst first.
#pragma once

#include <QWidget>
#include <string>
#include <vector>

class QLabel;
class QPushButton;
class QScrollArea;

namespace spindrift {

class FindingCard;
struct Workspace;

class InspectorPane : public QWidget {
 public:
  explicit InspectorPane(Workspace& workspace);

  QSize sizeHint() const override { return {320, 500}; }

 private:
  void bindCommands();
  void goToFlaggedFrame(bool forward);
  void follow();
  void rebuild();
  void showScan();

  Workspace& workspace_;
  QLabel *status_, *scanned_;
  QPushButton* scan_;
  QScrollArea* list_;
  std::vector<FindingCard*> cards_;
  std::string listed_;  ///< all that the cards say
};

}  // namespace spindrift
