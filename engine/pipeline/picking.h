// What lies under the pointer, and what each node has to do with it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/geometry/mesh_ray.h"
#include "engine/graph/evaluator.h"
#include "engine/render/stage.h"

namespace spindrift {

struct Pick {
  struct Reading {
    std::string node;
    int depth = 0;            ///< in the surface's expression, whose root is at 0
    double value = 0;         ///< of its field, in metres; negative in the water
    double contribution = 0;  ///< from 0 to 1
  };

  Vec3d position{0, 0, 0};
  std::string node;               ///< the shown one that was hit
  std::vector<Reading> readings;  ///< for each slot of its surface; none for a solid
  /// Of the nearest vertex, as names and text. The sea of a preview has no vertices.
  std::vector<std::pair<std::string, std::string>> attributes;
};

/// Making one binds the shown surfaces to the frame, which takes as long as their oceans'
/// transforms. After that it needs no evaluator, and may be used from any thread.
class Picker {
 public:
  /// `stage` is the one on show, which was built from this request.
  Picker(Evaluator& evaluator, const Request& request, std::shared_ptr<const Stage> stage);
  ~Picker();

  const std::shared_ptr<const Stage>& stage() const { return stage_; }

  std::optional<Pick> pick(const Ray& ray) const;

 private:
  struct Water;

  std::shared_ptr<const Stage> stage_;
  std::vector<Water> waters_;
};

}  // namespace spindrift
