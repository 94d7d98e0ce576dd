// The inspection view that the viewport shows, kept up to date in the background. Like the
// playhead, it is no part of the document.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/geometry/camera.h"
#include "engine/pipeline/views.h"
#include "ui/state/rest_job.h"

namespace spindrift {

struct Stage;
struct ViewStage;

class Views : public QObject {
  Q_OBJECT

 public:
  explicit Views(Workspace& workspace);

  /// Nothing for the beauty. A slice is of the current node, if that has a field.
  std::optional<InspectionView> chosen() const;
  bool active() const { return view_.has_value(); }
  void choose(std::optional<InspectionView> view);

  /// Null until it is ready, and during playback or a drag. While job() is busy it is out of date.
  std::shared_ptr<const Stage> stage() const;
  const RestJob& job() const { return job_; }

  /// The viewport's, which sets ranges, and dices any ocean that no node meshes.
  void setCamera(const Camera& camera);

  /// Keeps the scene as it now is, for the difference view to compare with.
  void markA();

  /// Makes the view more sensitive, or below 1 less: a narrower range, more stripes, a deeper
  /// floor.
  void magnify(double factor);
  void placeSlice(const SlicePlace& place);

  /// Those of the meshes on show, or else those that any meshed water has.
  std::vector<std::string> attributes() const;

 Q_SIGNALS:
  void choiceChanged();
  void stageChanged();

 private:
  void followViewer();
  void measure();
  void show(std::shared_ptr<const ViewStage> made);
  RestJob::Work work();

  Workspace& workspace_;
  std::optional<InspectionView> view_;
  std::shared_ptr<const ViewStage> made_;
  std::shared_ptr<const Document> a_;
  std::string aLabel_;
  Camera camera_;
  bool followsCamera_ = true;
  RestJob job_;
};

}  // namespace spindrift
