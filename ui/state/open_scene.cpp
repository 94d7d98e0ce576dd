#include "ui/state/open_scene.h"

#include <algorithm>

#include "engine/core/resources.h"
#include "engine/graph/reference.h"
#include "engine/graph/scene_file.h"
#include "engine/graph/subnets.h"
#include "ui/look/strings.h"
#include "ui/state/auto_layout.h"

namespace spindrift {
namespace {

/// Steps share their nodes, so even a large scene's history is a few megabytes.
constexpr size_t kMostSteps = 1000;

bool sameResults(const Document& a, const Document& b) {
  return a.fps == b.fps && a.frames == b.frames && a.display == b.display && a.folder == b.folder &&
         std::ranges::equal(a.nodes, b.nodes, [](const auto& x, const auto& y) {
           return x.first == y.first && computesAlike(*x.second, *y.second);
         });
}

}  // namespace

bool computesAlike(const Node& a, const Node& b) {
  return &a == &b || (a.type == b.type && a.params == b.params && a.inputs == b.inputs &&
                      a.bypassed == b.bypassed);
}

std::string levelHolding(const Document& document, std::string_view member) {
  std::string_view level = levelOf(member);
  while (!level.empty() && !document.subnets.contains(level)) level = levelOf(level);
  return std::string(level);
}

QString OpenScene::title() const {
  return path_.empty() ? "untitled" : toQt(path_.filename().native());
}

bool OpenScene::isExample() const {
  std::error_code ignored;
  const auto liesIn = [&](const char* folder) {
    return std::filesystem::equivalent(path_.parent_path(), assetFolder() / folder, ignored);
  };
  return liesIn("examples") || liesIn("examples/artifacts");
}

void OpenScene::replace(Document document, std::filesystem::path path, bool unsaved) {
  steps_ = {{placeUnplacedNodes(std::move(document))}};
  now_ = 0;
  gesture_ = Gesture::None;
  saved_ = unsaved ? Document() : steps_[0].document;
  path_ = std::move(path);
  selection_.clear();
  current_.clear();
  level_.clear();
  Q_EMIT replaced();
  Q_EMIT changed();
  Q_EMIT resultsChanged();
  Q_EMIT selectionChanged();
}

void OpenScene::saveAs(const std::filesystem::path& path) {
  const Document before = document();
  saved_ = saveScene(before, registry_, path);
  saved_.format = kSceneFormat;
  steps_[now_].document = saved_;
  path_ = path;
  announce(before, selection_);
  Q_EMIT saved();
}

bool OpenScene::edit(const QString& label, const Edit& change) {
  if (gesture_ == Gesture::Cancelled) return false;
  const Document before = document();
  Document after;
  try {
    after = withReferencesFollowed(change(before), registry_);
    if (after.subnets != before.subnets) after = placeUnplacedNodes(std::move(after));
  } catch (const Error& error) {
    Q_EMIT refused(toQt(error.what()));
    return false;
  }
  if (after == before) return true;

  if (gesture_ == Gesture::Editing) {
    steps_[now_].document = std::move(after);
  } else {
    steps_.resize(now_ + 1);
    if (steps_.size() > kMostSteps) steps_.erase(steps_.begin());
    steps_.push_back({std::move(after), label, selection_});
    now_ = steps_.size() - 1;
    if (gesture_ == Gesture::Begun) gesture_ = Gesture::Editing;
  }
  announce(before, selection_);
  return true;
}

void OpenScene::beginGesture() { gesture_ = Gesture::Begun; }

void OpenScene::endGesture() {
  if (gesture_ == Gesture::Editing && document() == steps_[now_ - 1].document) cancelGesture();
  gesture_ = Gesture::None;
}

void OpenScene::cancelGesture() {
  if (!inGesture()) return;
  if (std::exchange(gesture_, Gesture::Cancelled) != Gesture::Editing) return;
  const Step dropped = std::move(steps_[now_]);
  steps_.resize(now_--);
  announce(dropped.document, dropped.selectionBefore);
}

void OpenScene::undo() {
  if (now_ == 0 || inGesture()) return;
  const Step undone = steps_[now_--];
  announce(undone.document, undone.selectionBefore);
}

void OpenScene::redo() {
  if (now_ + 1 == steps_.size() || inGesture()) return;
  const Document before = steps_[now_++].document;
  announce(before, selection_);
}

bool OpenScene::isSelected(std::string_view node) const {
  return std::ranges::find(selection_, node) != selection_.end();
}

std::string OpenScene::currentResult() const {
  const std::string node = document().link(current_).node;
  return document().find(node) ? node : "";
}

void OpenScene::enter(const std::string& level) {
  select({});
  setLevel(level);
}

void OpenScene::setLevel(std::string level) {
  if (!document().subnets.contains(level)) level = levelHolding(document(), level);
  if (std::exchange(level_, level) != level) Q_EMIT levelChanged();
}

void OpenScene::select(std::vector<std::string> nodes) {
  const auto gone = [this](const std::string& name) {
    return !document().find(name) && !document().subnets.contains(name);
  };
  std::erase_if(nodes, gone);
  setLevel(nodes.empty() ? level_ : levelHolding(document(), nodes.back()));
  std::string current = nodes.empty() ? current_ : nodes.back();
  if (gone(current)) current.clear();
  if (nodes == selection_ && current == current_) return;
  selection_ = std::move(nodes);
  current_ = std::move(current);
  Q_EMIT selectionChanged();
}

void OpenScene::announce(const Document& before, const std::vector<std::string>& selection) {
  // First, so that nobody who hears of the change finds a selected node missing.
  select(selection);
  Q_EMIT changed();
  if (!sameResults(before, document())) Q_EMIT resultsChanged();
}

}  // namespace spindrift
