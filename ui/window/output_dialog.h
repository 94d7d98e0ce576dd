// What the dialogs that write files share: which frames, where to, and the checks on both.
#pragma once

#include <QDialog>
#include <filesystem>
#include <vector>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace spindrift {

struct Workspace;

class OutputDialog : public QDialog {
 public:
  struct Setup {
    QString title;  ///< also its button's
    QStringList filters;
    QString path;
    bool wholeRange = false;  ///< to begin with; otherwise the playhead's frame
  };

  OutputDialog(const Workspace& workspace, QWidget* parent, const Setup& setup);

  /// Goes above the frames and the file.
  void addRow(const QString& label, QWidget* control);

  /// Runs until it is cancelled, or `check` throws no Error for the whole path and the frames and
  /// any file that would be overwritten has been asked about.
  bool ask(
      const std::function<void(const std::string& pattern, std::vector<double> frames)>& check);

 private:
  bool mayOverwrite(const std::string& pattern, const std::vector<double>& frames);

  std::filesystem::path folder_;
  QFormLayout* form_;
  QComboBox* frames_;
  QLineEdit* path_;
  QLabel* problem_;
  QPushButton* go_ = nullptr;
  int ownRows_ = 0;
};

}  // namespace spindrift
