// The jobs of the cache, each with its steps and tasks, and the log of whichever is chosen.
#pragma once

#include <QTimer>
#include <QWidget>

#include "engine/graph/latest_worker.h"
#include "engine/pipeline/farm/job_status.h"

class QPlainTextEdit;
class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace spindrift {

struct Workspace;

/// It reads the jobs' files on a worker, and only while it is in sight.
class FarmPane : public QWidget {
 public:
  explicit FarmPane(Workspace& workspace);

  /// Chooses this job, and opens it, as soon as it is listed.
  void follow(const std::filesystem::path& job);

  QSize sizeHint() const override { return {800, 230}; }

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  struct Listed {
    Job job;
    JobStatus status;
  };
  struct Choice {
    std::string job;  ///< its folder
    int task = -1;
  };

  void look();
  void present(std::vector<Listed> jobs, const QString& log);
  void fillTasks(QTreeWidgetItem& step, const Listed& listed);
  void enableButtons();
  Choice choice() const;
  const Listed* listedAs(const std::string& folder) const;
  void act(void (*effect)(const Job&));

  Workspace& workspace_;
  QTreeWidget* tree_;
  QPlainTextEdit* log_;
  QPushButton *cancel_, *retry_, *remove_;
  std::vector<Listed> jobs_;
  std::string followed_;
  QTimer timer_;
  LatestWorker reader_, actor_;
};

}  // namespace spindrift
