#include "ui/window/output_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

#include "engine/core/error.h"
#include "engine/core/frames.h"
#include "ui/look/strings.h"
#include "ui/state/workspace.h"

namespace spindrift {

OutputDialog::OutputDialog(const Workspace& workspace, QWidget* parent, const Setup& setup)
    : QDialog(parent),
      folder_(workspace.scene.document().folder),
      form_(new QFormLayout(this)),
      frames_(new QComboBox),
      path_(new QLineEdit(setup.path)),
      problem_(new QLabel) {
  setWindowTitle(setup.title);
  const bool hasFolder = !folder_.empty() && !workspace.scene.isExample();
  if (!hasFolder) folder_ = toPath(QDir::currentPath());
  const auto [first, last] = workspace.scene.document().frames;
  frames_->setObjectName("frames");
  frames_->setEditable(true);
  frames_->addItems(
      {numberText(workspace.playhead.frame()), numberText(first) + "-" + numberText(last)});
  frames_->setCurrentIndex(setup.wholeRange ? 1 : 0);
  path_->setObjectName("path");

  auto* browse = new QPushButton("Browse…");
  browse->setAutoDefault(false);
  auto* pathRow = new QHBoxLayout;
  pathRow->addWidget(path_, 1);
  pathRow->addWidget(browse);
  auto* hint = new QLabel(setup.filters.join(", ") +
                          "\n#### becomes the frame. A relative path starts from " +
                          (hasFolder ? "the scene's folder." : toQt(folder_.native())));
  hint->setProperty("role", "dim");
  hint->setWordWrap(true);
  problem_->setProperty("role", "problems");
  problem_->setProperty("error", true);
  problem_->setWordWrap(true);
  problem_->hide();
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  go_ = buttons->button(QDialogButtonBox::Ok);
  go_->setText(setup.title);

  form_->addRow("Frames", frames_);
  form_->addRow("File", pathRow);
  form_->addRow("", hint);
  form_->addRow(problem_);
  form_->addRow(buttons);
  setMinimumWidth(560);
  path_->setFocus();
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(browse, &QPushButton::clicked, this, [this, filters = setup.filters.join(";;")] {
    const QString file = QFileDialog::getSaveFileName(
        this, windowTitle(), toQt((folder_ / toPath(path_->text())).native()), filters, nullptr,
        QFileDialog::DontConfirmOverwrite);
    if (!file.isEmpty()) path_->setText(file);
  });
}

void OutputDialog::addRow(const QString& label, QWidget* control) {
  control->setObjectName(label.toLower());
  form_->insertRow(ownRows_++, label, control);
}

bool OutputDialog::ask(
    const std::function<void(const std::string& pattern, std::vector<double> frames)>& check) {
  connect(go_, &QPushButton::clicked, this, [this, check] {
    try {
      const std::string pattern = expandPath(path_->text().trimmed().toStdString(), folder_);
      const std::vector<double> frames = parseFrames(frames_->currentText().toStdString());
      check(pattern, frames);
      if (mayOverwrite(pattern, frames)) accept();
    } catch (const Error& error) {
      problem_->setText(toQt(error.what()));
      problem_->show();
      adjustSize();
    }
  });
  return exec() == Accepted;
}

bool OutputDialog::mayOverwrite(const std::string& pattern, const std::vector<double>& frames) {
  const auto existing = std::ranges::find_if(
      frames, [&](double frame) { return QFile::exists(toQt(withFrame(pattern, frame))); });
  return existing == frames.end() ||
         QMessageBox::question(this, "Overwrite?",
                               toQt(withFrame(pattern, *existing)) + " exists. Overwrite it?") ==
             QMessageBox::Yes;
}

}  // namespace spindrift
