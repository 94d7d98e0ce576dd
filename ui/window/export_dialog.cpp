#include "ui/window/export_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

#include "engine/core/frames.h"
#include "engine/pipeline/export.h"
#include "engine/pipeline/staging.h"
#include "ui/look/strings.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

/// What is shown is nearly always the one that is meant.
std::string likelyNode(const OpenScene& scene) {
  for (const std::string& node : shownNodes(scene.document())) {
    if (scene.document().at(node).type != "camera") return node;
  }
  return scene.current();
}

class ExportDialog : public QDialog {
 public:
  ExportDialog(const Workspace& workspace, QWidget* parent, const std::string& lastPattern)
      : QDialog(parent), folder_(workspace.scene.document().folder) {
    setWindowTitle("Export");
    const Document& document = workspace.scene.document();
    const std::string node = likelyNode(workspace.scene);
    if (folder_.empty() || workspace.scene.isExample()) folder_ = toPath(QDir::currentPath());
    for (const auto& [name, unused] : document.nodes) node_->addItem(toQt(name));
    node_->setCurrentText(toQt(node));
    node_->setObjectName("node");
    frames_->setObjectName("frames");
    frames_->setEditable(true);
    frames_->addItems({numberText(workspace.playhead.frame()),
                       numberText(document.frames[0]) + "-" + numberText(document.frames[1])});
    path_->setObjectName("path");
    path_->setText(toQt(lastPattern.empty() ? "out/" + node + ".####.ply" : lastPattern));

    auto* browse = new QPushButton("Browse…");
    browse->setAutoDefault(false);
    auto* pathRow = new QHBoxLayout;
    pathRow->addWidget(path_, 1);
    pathRow->addWidget(browse);
    auto* hint =
        new QLabel(filters().join(", ") + "\n#### becomes the frame. A relative path starts from " +
                   toQt(folder_.native()));
    hint->setProperty("role", "dim");
    hint->setWordWrap(true);
    problem_->setProperty("role", "problems");
    problem_->setProperty("error", true);
    problem_->setWordWrap(true);
    problem_->hide();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText("Export");

    auto* form = new QFormLayout(this);
    form->addRow("Node", node_);
    form->addRow("Frames", frames_);
    form->addRow("File", pathRow);
    form->addRow("", hint);
    form->addRow(problem_);
    form->addRow(buttons);
    setMinimumWidth(560);
    path_->setFocus();
    connect(browse, &QPushButton::clicked, this, &ExportDialog::choosePath);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::check);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  }

  const ExportOrder& order() const { return order_; }

 private:
  static QStringList filters() {
    QStringList list;
    for (const ExportFormat& format : exportFormats()) {
      list << toQt(format.name) + " (*" + toQt(format.extension) + ")";
    }
    return list;
  }

  void choosePath() {
    const QString file = QFileDialog::getSaveFileName(
        this, "Export", toQt((folder_ / toPath(path_->text())).native()), filters().join(";;"),
        nullptr, QFileDialog::DontConfirmOverwrite);
    if (!file.isEmpty()) path_->setText(file);
  }

  void check() {
    try {
      order_ = {node_->currentText().toStdString(),
                expandPath(path_->text().trimmed().toStdString(), folder_),
                parseFrames(frames_->currentText().toStdString())};
      exportFormat(order_.pattern);
      if (order_.node.empty()) throw Error("the scene has no node to export");
      if (order_.frames.size() > 1 && !hasFrameNumber(order_.pattern)) {
        throw Error("several frames would be written to one file: put #### in its name");
      }
    } catch (const Error& error) {
      problem_->setText(toQt(error.what()));
      problem_->show();
      return adjustSize();
    }
    const auto existing = std::ranges::find_if(order_.frames, [this](double frame) {
      return QFile::exists(toQt(withFrame(order_.pattern, frame)));
    });
    if (existing == order_.frames.end() ||
        QMessageBox::question(this, "Overwrite?",
                              toQt(withFrame(order_.pattern, *existing)) +
                                  " exists. Overwrite it?") == QMessageBox::Yes) {
      accept();
    }
  }

  std::filesystem::path folder_;
  ExportOrder order_;
  QComboBox *node_ = new QComboBox, *frames_ = new QComboBox;
  QLineEdit* path_ = new QLineEdit;
  QLabel* problem_ = new QLabel;
};

}  // namespace

std::optional<ExportOrder> askWhatToExport(const Workspace& workspace, QWidget* parent,
                                           const std::string& lastPattern) {
  ExportDialog dialog(workspace, parent, lastPattern);
  if (dialog.exec() != QDialog::Accepted) return std::nullopt;
  return dialog.order();
}

}  // namespace spindrift
