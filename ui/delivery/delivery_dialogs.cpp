#include "ui/delivery/delivery_dialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

#include "engine/core/frames.h"
#include "engine/io/usd/converter.h"
#include "ui/look/strings.h"
#include "ui/state/open_scene.h"

namespace spindrift {
namespace {

/// Rows of controls over a line for what is wrong with them.
class Form : public QDialog {
 public:
  Form(const QString& title, QWidget* parent) : QDialog(parent), rows_(new QFormLayout(this)) {
    setWindowTitle(title);
    setMinimumWidth(560);
  }

  template <class Control>
  Control* add(const QString& label, const char* name, Control* control) {
    control->setObjectName(name);
    rows_->addRow(label, control);
    return control;
  }

  QLineEdit* addText(const QString& label, const char* name, const QString& placeholder) {
    QLineEdit* field = add(label, name, new QLineEdit);
    field->setPlaceholderText(placeholder);
    return field;
  }

  /// The control, and its label too.
  void enable(QWidget* control, bool on) {
    control->setEnabled(on);
    rows_->labelForField(control)->setEnabled(on);
  }

  QLabel* addHint(const char* name) {
    QLabel* hint = add("", name, new QLabel);
    hint->setProperty("role", "dim");
    hint->setWordWrap(true);
    return hint;
  }

  /// Runs until it is cancelled, or `read` throws no Error.
  bool ask(const std::function<void()>& read) {
    auto* problem = new QLabel;
    problem->setProperty("role", "problems");
    problem->setProperty("error", true);
    problem->setWordWrap(true);
    problem->hide();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(windowTitle());
    rows_->addRow(problem);
    rows_->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [&] {
      try {
        read();
        accept();
      } catch (const Error& error) {
        problem->setText(toQt(error.what()));
        problem->show();
        adjustSize();
      }
    });
    return exec() == Accepted;
  }

 private:
  QFormLayout* rows_;
};

/// Adds the rows that say where tasks run, and returns what reads them.
std::function<void(FarmOptions&)> addRunnerRows(Form& form, QSettings& settings) {
  QComboBox* on = form.add("Run on", "on", new QComboBox);
  on->addItems({"This machine", "Slurm"});
  on->setCurrentIndex(settings.value("farm/on", 0).toInt() == 1 ? 1 : 0);
  QLineEdit* extra = form.addText("Slurm options", "slurm", "Such as --partition=fx --mem=16G");
  extra->setText(settings.value("farm/slurm").toString());
  const auto follow = [&form, extra](int index) { form.enable(extra, index == 1); };
  follow(on->currentIndex());
  QObject::connect(on, &QComboBox::currentIndexChanged, extra, follow);
  return [on, extra, &settings](FarmOptions& options) {
    options.runner = on->currentIndex() == 1 ? Runner::Slurm : Runner::Local;
    options.slurmOptions.clear();
    for (const QString& word : QProcess::splitCommand(extra->isEnabled() ? extra->text() : "")) {
      if (!word.startsWith('-')) throw Error("write each Slurm option as one word: --mem=16G");
      options.slurmOptions.push_back(word.toStdString());
    }
    settings.setValue("farm/on", on->currentIndex());
    settings.setValue("farm/slurm", extra->text());
  };
}

std::filesystem::path workingFolder(const OpenScene& scene) {
  const bool hasFolder = !scene.document().folder.empty() && !scene.isExample();
  return hasFolder ? scene.document().folder : toPath(QDir::currentPath());
}

/// The node that delivers the whole shot to `path`.
Node outputFor(const OpenScene& scene, const QString& path) {
  if (scene.path().empty() || scene.isExample())
    throw Error("save the scene first: what it delivers is written beside it");
  const std::string text = path.toStdString();
  const bool isStage = isUsdPath(text);
  if (isStage) requireUsdConverter(text);
  if (!isStage && !QDir::match("*.mp4 *.png *.exr", path.section('/', -1))) {
    throw Error(
        "a whole shot is delivered as .usdc, .usda, .mp4, .png or .exr; for one node's geometry, "
        "put an output.export under it");
  }
  return {isStage ? "output.export" : "output.flipbook", {{"path", {text}}}};
}

}  // namespace

std::optional<PublishOrder> askToPublish(const OpenScene& scene, QSettings& settings,
                                         QWidget* parent) {
  Form form("Publish", parent);
  const QString stem = scene.path().empty() ? "untitled" : toQt(scene.path().stem().native());
  const QString remembered = "published/" + toQt(hashBytes(scene.path().native()).hex());
  auto* row = form.add("Folder", "row", new QWidget);
  auto* folder = new QLineEdit(settings.value(remembered, "publish/" + stem).toString());
  folder->setObjectName("folder");
  auto* browse = new QPushButton("Browse…");
  browse->setAutoDefault(false);
  auto* across = new QHBoxLayout(row);
  across->setContentsMargins(0, 0, 0, 0);
  across->addWidget(folder, 1);
  across->addWidget(browse);
  QLabel* next = form.addHint("next");
  QLineEdit* note = form.addText("Note", "note", "What is new in this version");
  QCheckBox* autoSim = form.add("Then", "autosim", new QCheckBox("Auto-sim the boats"));
  QCheckBox* cache = form.add("", "cache", new QCheckBox("Fill the mesh cache"));
  QCheckBox* previews = form.add("", "previews", new QCheckBox("Export preview meshes"));
  QCheckBox* flipbook = form.add("", "flipbook", new QCheckBox("Render a flipbook"));
  const auto readRunner = addRunnerRows(form, settings);

  const auto target = [&] {
    if (folder->text().trimmed().isEmpty()) throw Error("name the folder to publish to");
    return expandPath(folder->text().trimmed().toStdString(), workingFolder(scene));
  };
  const auto describe = [&] {
    try {
      const std::vector<int> versions = publishedVersions(target());
      const Published coming{target(), versions.empty() ? 1 : versions.back() + 1};
      next->setText(toQt("The scene and its files become " + coming.folder().native()));
    } catch (const Error& error) {
      next->setText(toQt(error.what()));
    }
  };
  describe();
  QObject::connect(folder, &QLineEdit::textChanged, next, describe);
  QObject::connect(browse, &QPushButton::clicked, folder, [&] {
    const QString chosen =
        QFileDialog::getExistingDirectory(&form, "Publish To", toQt(workingFolder(scene).native()));
    if (!chosen.isEmpty()) folder->setText(chosen);
  });
  note->setFocus();

  PublishOrder order;
  const bool accepted = form.ask([&] {
    order.options = {target(), note->text().toStdString()};
    order.followUp = {autoSim->isChecked(), cache->isChecked(), previews->isChecked(),
                      flipbook->isChecked()};
    readRunner(order.farm);
    settings.setValue(remembered, folder->text());
  });
  return accepted ? std::optional(order) : std::nullopt;
}

std::optional<SubmitOrder> askToSubmit(const OpenScene& scene, QSettings& settings,
                                       QWidget* parent) {
  Form form("Submit", parent);
  QStringList all;
  for (const std::string& node : defaultTargets(scene.document(), scene.registry()))
    all << toQt(node);
  QComboBox* what = form.add("Make", "what", new QComboBox);
  what->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  what->addItem(all.isEmpty() ? "Nothing: add an output node" : all.join(", "));
  const std::string selected = scene.selection().empty() ? "" : scene.currentResult();
  if (!selected.empty()) what->addItem(toQt("Only " + selected));
  QLineEdit* deliver = nullptr;
  if (std::ranges::none_of(scene.document().nodes,
                           [](const auto& entry) { return isOutput(*entry.second); })) {
    deliver = form.addText("Deliver", "deliver", "Such as out/shot.usdc or out/shot.mp4");
    deliver->setFocus();
    form.addHint("undelivered")
        ->setText(
            "The scene has no output node. Name a file to add one, or the job only fills the "
            "cache.");
  }
  QLineEdit* frames = form.addText("Frames", "frames", "As the scene and its output nodes say");
  QLineEdit* wedge = form.addText("Wedge", "wedge", "Such as sea.wind_speed=6,9,12");
  QSpinBox* batch = form.add("Frames to a task", "batch", new QSpinBox);
  batch->setRange(1, 1000);
  batch->setValue(static_cast<int>(SubmitOptions().batch));
  const auto readRunner = addRunnerRows(form, settings);
  form.addHint("hint")->setText(
      "Only what is out of date is made. The job has its own copy of the scene, and goes on if the "
      "editor is closed.");

  SubmitOrder order;
  SubmitOptions& options = order.options;
  const bool accepted = form.ask([&] {
    order = {};
    if (deliver && !deliver->text().trimmed().isEmpty()) {
      order.output = outputFor(scene, deliver->text().trimmed());
    } else if (what->currentIndex() == 1) {
      options.targets = {selected};
    }
    if (const QString text = frames->text().trimmed(); !text.isEmpty())
      options.frames = parseFrames(text.toStdString());
    if (const QString text = wedge->text().trimmed(); !text.isEmpty())
      options.wedges = {parseWedge(text.toStdString())};
    options.batch = batch->value();
    readRunner(options);
  });
  return accepted ? std::optional(order) : std::nullopt;
}

}  // namespace spindrift
