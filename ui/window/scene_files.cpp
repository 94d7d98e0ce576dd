#include "ui/window/scene_files.h"

#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QRegularExpression>

#include "engine/core/resources.h"
#include "ui/look/banner.h"
#include "ui/look/strings.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

constexpr qsizetype kMostRecent = 10;
constexpr const char* kSceneFilter = "Spindrift scenes (*.spin);;All files (*)";

constexpr std::string_view kNewScene = R"({
  "spindrift": 1, "frames": [1, 240], "display": "mesh",
  "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 8, "direction": 60}},
    "swell": {"type": "ocean.swell", "params": {"height": 0.8, "period": 8, "direction": 105}},
    "ocean": {"type": "ocean.add", "inputs": {"oceans": ["sea", "swell"]}},
    "cam": {"type": "camera", "params": {"position": [0, 5, 20], "look_at": [0, 0, -20]}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "ocean", "camera": "cam"}}
  }
})";

fs::path wholePath(const fs::path& path) {
  return toPath(QFileInfo(toQt(path.native())).absoluteFilePath());
}

/// The top left node with no wire into it that is not a camera: where an artist would begin.
std::vector<std::string> firstSource(const Document& document) {
  const Node* best = nullptr;
  std::vector<std::string> names;
  for (const auto& [name, node] : document.nodes) {
    if (!node->inputs.empty() || node->type == "camera" || !levelHolding(document, name).empty())
      continue;
    if (best && std::pair(best->position[1], best->position[0]) <
                    std::pair(node->position[1], node->position[0])) {
      continue;
    }
    best = node.get();
    names = {name};
  }
  return names;
}

}  // namespace

fs::path nextVersion(const fs::path& path) {
  const QString stem = toQt(path.stem().native());
  const auto match =
      QRegularExpression(R"(^(.*(?<![A-Za-z])[vV])(\d{1,9})(?!\d)(.*)$)").match(stem);
  const QString before = match.hasMatch() ? match.captured(1) : stem + "_v";
  const QString digits = match.hasMatch() ? match.captured(2) : "001";
  std::error_code ignored;
  for (int number = digits.toInt() + 1;; ++number) {
    const QString name =
        before + QString::number(number).rightJustified(digits.size(), '0') + match.captured(3);
    fs::path next = path.parent_path() / (name.toStdString() + path.extension().native());
    if (!fs::exists(next, ignored)) return next;
  }
}

SceneFiles::SceneFiles(Workspace& workspace, QSettings& settings, QWidget* window, Banners& banners)
    : workspace_(workspace),
      settings_(settings),
      window_(window),
      banners_(banners),
      autosave_(workspace) {
  Actions& actions = workspace.actions;
  actions.on("file.new", this, [this] {
    if (mayClose()) startNew();
  });
  actions.on("file.open", this, [this] {
    const QString file = QFileDialog::getOpenFileName(
        window_, "Open", settings_.value("recent").toStringList().value(0), kSceneFilter);
    if (!file.isEmpty()) open(toPath(file));
  });
  actions.on("file.save", this, [this] { save(); });
  actions.on("file.save_as", this, [this] { saveAs(); });
  actions.on("file.save_version", this,
             [this] { needsName() ? saveAs() : saveTo(nextVersion(workspace_.scene.path())); });
  connect(&workspace.scene, &OpenScene::resultsChanged, this, &SceneFiles::forgetMendedProblems);
}

void SceneFiles::start(const fs::path& scene) {
  std::vector<Leftover> leftovers = findLeftovers(workspace_.userFolder);
  const bool crashedOnIt =
      !scene.empty() && std::ranges::any_of(leftovers, [&](const Leftover& left) {
        return left.diedOpening && left.scene == wholePath(scene);
      });
  if (scene.empty() || !load(scene, crashedOnIt)) startNew();
  std::erase_if(leftovers, [](const Leftover& left) {
    if (left.copies.empty()) left.discard();
    return left.copies.empty();
  });
  offerRecovery(std::move(leftovers));
}

void SceneFiles::offerRecovery(std::vector<Leftover> leftovers) {
  if (leftovers.empty()) return;
  const Leftover left = leftovers.front();
  leftovers.erase(leftovers.begin());
  const QString name =
      left.scene.empty() ? "an untitled scene" : toQt(left.scene.filename().native());
  const auto recoverIt = [this, left, leftovers] {
    if (mayClose()) return recover(left);
    offerRecovery({left});
  };
  const auto discardIt = [this, left, leftovers] {
    left.discard();
    offerRecovery(leftovers);
  };
  banners_.announce("recovery",
                    "Spindrift did not close cleanly, and has unsaved work on " + name + ".",
                    {{"Recover", recoverIt}, {"Discard", discardIt}, {"Later"}});
}

void SceneFiles::recover(const Leftover& leftover) {
  try {
    adopt(leftover.load(workspace_.scene.registry()), leftover.scene, true, true);
    autosave_.saveCopy([leftover] { leftover.discard(); });
  } catch (const Error& error) {
    banners_.announce("file", toQt(error.what()), {{"Close"}});
  }
}

void SceneFiles::startNew() {
  LoadedScene loaded = parseScene(kNewScene, workspace_.scene.registry(), "the new scene");
  loaded.document.folder.clear();
  adopt(std::move(loaded), {}, false, false);
}

void SceneFiles::open(const fs::path& path) {
  if (mayClose()) load(path, false);
}

bool SceneFiles::load(const fs::path& path, bool paused) {
  try {
    const fs::path whole = wholePath(path);
    adopt(loadScene(whole, workspace_.scene.registry()), whole, paused, false);
    remember(whole);
    return true;
  } catch (const Error& error) {
    banners_.announce("failure", "Cannot open " + toQt(error.what()), {{"Close"}});
    return false;
  }
}

void SceneFiles::adopt(LoadedScene loaded, const fs::path& path, bool paused, bool unsaved) {
  OpenScene& scene = workspace_.scene;
  QAction* pause = workspace_.actions["edit.pause"];
  pause->setChecked(true);  // Nothing is evaluated until the scene is whole.
  asLoaded_ = loaded.document;
  scene.replace(std::move(loaded.document), path, unsaved);
  // Current but not selected: its parameters show, and no handle lies over the sea.
  scene.select(firstSource(scene.document()));
  scene.select({});

  using enum Activity::Source;
  std::vector<Problem> problems;
  problems.reserve(loaded.problems.size());
  for (const Error& error : loaded.problems) problems.push_back(Problem::from(error));
  for (const Activity::Source source : {Viewer, Inspection, Survey}) {
    workspace_.activity.report(source, {});
  }
  workspace_.activity.report(File, problems);
  if (!path.empty()) banners_.dismiss("failure");
  banners_.dismiss("file");
  if (!problems.empty()) {
    const QString more =
        problems.size() > 1 ? ", and " + countText(problems.size() - 1) + " more" : "";
    banners_.announce("file",
                      "The scene has problems. " + toQt(problems.front().text()) + more + ".",
                      {{"Close"}});
  }
  pause->setChecked(paused);
  workspace_.playhead.play(paused ? 0 : 1);
  if (!paused) return;
  banners_.announce("paused",
                    "Evaluation is paused, in case this scene is what stopped Spindrift. Bypass or "
                    "change any heavy node first.",
                    {{"Resume", [pause] { pause->setChecked(false); }}});
}

void SceneFiles::forgetMendedProblems() {
  const Document& document = workspace_.scene.document();
  std::vector<Problem> problems = workspace_.activity.reported(Activity::Source::File);
  std::erase_if(problems, [&](const Problem& problem) {
    const Node *then = asLoaded_.find(problem.node), *now = document.find(problem.node);
    return then && (!now || !computesAlike(*then, *now));
  });
  workspace_.activity.report(Activity::Source::File, std::move(problems));
}

bool SceneFiles::mayClose() {
  if (!workspace_.scene.modified()) return true;
  const auto answer = QMessageBox::question(
      window_, "Unsaved work", "Save the changes to " + workspace_.scene.title() + "?",
      QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool SceneFiles::needsName() const {
  return workspace_.scene.path().empty() || workspace_.scene.isExample();
}

bool SceneFiles::save() { return needsName() ? saveAs() : saveTo(workspace_.scene.path()); }

bool SceneFiles::saveAs() {
  const OpenScene& scene = workspace_.scene;
  QFileDialog dialog(window_, "Save As", "", kSceneFilter);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("spin");
  dialog.selectFile(needsName() ? QDir::current().filePath(scene.title())
                                : toQt(scene.path().native()));
  return dialog.exec() == QDialog::Accepted && saveTo(toPath(dialog.selectedFiles().value(0)));
}

bool SceneFiles::saveTo(const fs::path& path) {
  OpenScene& scene = workspace_.scene;
  const bool newer = scene.document().format > kSceneFormat;
  if (path == scene.path() &&
      (newer || !workspace_.activity.reported(Activity::Source::File).empty())) {
    const QString why = newer
                            ? " was saved by a newer version of Spindrift. What this version does "
                              "not understand may be lost."
                            : " had problems when it was opened. What could not be read from it "
                              "will be lost.";
    if (QMessageBox::warning(window_, "Overwrite?", scene.title() + why + " Overwrite it?",
                             QMessageBox::Save | QMessageBox::Cancel,
                             QMessageBox::Cancel) != QMessageBox::Save) {
      return false;
    }
  }
  try {
    scene.saveAs(path);
  } catch (const Error& error) {
    QMessageBox::critical(window_, "Not saved", toQt(error.what()));
    return false;
  }
  workspace_.activity.report(Activity::Source::File, {});
  banners_.dismiss("file");
  remember(path);
  return true;
}

void SceneFiles::remember(const fs::path& path) {
  if (workspace_.scene.isExample()) return;
  QStringList recent = settings_.value("recent").toStringList();
  recent.prepend(toQt(path.native()));
  recent.removeDuplicates();
  settings_.setValue("recent", recent.mid(0, kMostRecent));
}

void SceneFiles::fillRecent(QMenu& menu) {
  menu.clear();
  for (const QString& file : settings_.value("recent").toStringList()) {
    menu.addAction(withoutMnemonics(file), [this, file] { open(toPath(file)); });
  }
  if (menu.isEmpty()) menu.addAction("None yet")->setEnabled(false);
}

void SceneFiles::fillExamples(QMenu& menu) {
  const auto fill = [this](QMenu& list, const std::filesystem::path& folder) {
    for (const QFileInfo& file :
         QDir(toQt(folder.native())).entryInfoList({"*.spin"}, QDir::Files, QDir::Name)) {
      list.addAction(labelOf(file.completeBaseName().toStdString()).replace('-', ' '),
                     [this, path = toPath(file.filePath())] { open(path); });
    }
  };
  fill(menu, assetFolder() / "examples");
  fill(*menu.addMenu("Artifacts"), assetFolder() / "examples/artifacts");
}

}  // namespace spindrift
