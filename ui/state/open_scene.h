// The scene being edited: its history of documents, its file, and what is selected in it.
#pragma once

#include <QObject>
#include <functional>

#include "engine/graph/document.h"

namespace spindrift {

struct Registry;

class OpenScene : public QObject {
  Q_OBJECT

 public:
  using Edit = std::function<Document(const Document&)>;

  explicit OpenScene(const Registry& registry) : registry_(registry) {}

  const Registry& registry() const { return registry_; }
  /// Good until the next edit.
  const Document& document() const { return steps_[now_].document; }

  /// Empty for an untitled scene.
  const std::filesystem::path& path() const { return path_; }
  QString title() const;
  /// Whether it is one of the program's own, whose folder is no place for the user's work.
  bool isExample() const;
  bool modified() const { return !(document() == saved_); }

  /// Starts a new history, and lays out the nodes that have no place. `unsaved` says that the
  /// document is not what the file holds.
  void replace(Document document, std::filesystem::path path, bool unsaved = false);

  /// Throws an Error, and then nothing has changed.
  void saveAs(const std::filesystem::path& path);

  /// Makes one step of undo. If the edit throws an Error, it is reported through refused() and
  /// the result is false.
  bool edit(const QString& label, const Edit& change);

  /// The edits between these make one step. Cancelling takes them back, and ignores the rest.
  void beginGesture();
  void endGesture();
  void cancelGesture();
  bool inGesture() const { return gesture_ != Gesture::None; }

  void undo();
  void redo();
  /// Empty if there is nothing to undo or redo.
  QString undoLabel() const { return now_ > 0 ? steps_[now_].label : QString(); }
  QString redoLabel() const {
    return now_ + 1 < steps_.size() ? steps_[now_ + 1].label : QString();
  }

  const std::vector<std::string>& selection() const { return selection_; }
  bool isSelected(std::string_view node) const;
  /// The node whose parameters are shown: the last to have been selected. It may be empty.
  const std::string& current() const { return current_; }
  /// The same, except that a subnetwork stands for its output. It is a node, or empty.
  std::string currentResult() const;
  /// Nodes and subnetworks. The level becomes that of the last.
  void select(std::vector<std::string> nodes);

  /// The subnetwork whose inside the graph shows; empty at the top.
  const std::string& level() const { return level_; }
  /// With nothing selected.
  void enter(const std::string& level);

 Q_SIGNALS:
  void changed();
  /// After changed(), if a node may now give another result; moving nodes about does not count.
  void resultsChanged();
  /// Before changed(), when another scene takes this one's place.
  void replaced();
  void saved();
  void selectionChanged();
  void levelChanged();

  void refused(const QString& why);
  void informed(const QString& news);

 private:
  struct Step {
    Document document;
    QString label;
    std::vector<std::string> selectionBefore;
  };
  enum class Gesture { None, Begun, Editing, Cancelled };

  void announce(const Document& before, const std::vector<std::string>& selection);

  void setLevel(std::string level);

  const Registry& registry_;
  std::vector<Step> steps_{1};
  size_t now_ = 0;
  Gesture gesture_ = Gesture::None;
  Document saved_;
  std::filesystem::path path_;
  std::vector<std::string> selection_;
  std::string current_, level_;
};

/// The subnetwork that a node or another subnetwork lies in; empty at the top.
std::string levelHolding(const Document& document, std::string_view member);

/// Whether two nodes differ in nothing but their position and note.
bool computesAlike(const Node& a, const Node& b);

}  // namespace spindrift
