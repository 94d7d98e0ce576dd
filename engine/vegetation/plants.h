// Plants at one time, as a recipe: where they stand, and the scripts that shape, modify and move
// them. Geometry is made from it a tile at a time, by whoever draws or exports it.
#pragma once

#include <memory>
#include <vector>

#include "engine/vegetation/current.h"
#include "engine/vegetation/element.h"
#include "engine/vegetation/scatter.h"
#include "engine/vegetation/script.h"

namespace spindrift {

struct Ocean;

/// Offsets that the engine has worked out, such as a simulation's, for a motion to apply.
struct Displacement {
  /// Is given a plant's points with no offset, on any thread.
  std::function<void(const Root&, std::span<Vec3f>)> fill;
  size_t bytes = 0;
};

/// One run of a script over every plant.
struct Pass {
  std::shared_ptr<const Script> script;
  std::vector<Uniform> uniforms;
  /// A modifier acts where they all are 1. Each damps a motion, and at 1 stills it.
  std::vector<SharedGroundMask> masks;
  std::vector<Flow> flows;
  Displacement displacement;  ///< in place of flows, if it has a function
};

/// What every plant of one type has. Each is some strands; a mesh has one, which is its spine.
struct Anatomy {
  ScriptKind kind = ScriptKind::Curve;
  int strands = 1, points = 8;  ///< points of each strand
  std::shared_ptr<const Element> element;
  std::vector<float> girths, spans;  ///< the element's, at the points of its spine
  float translucency = 0;

  bool operator==(const Anatomy&) const = default;

  size_t spinePoints() const { return static_cast<size_t>(strands) * points; }
  /// Of the geometry that is exported.
  size_t vertices() const { return element ? element->points() : spinePoints(); }
};

/// Metres, from a sample of plants of size 1.
struct Stature {
  double length = 0;        ///< the mean, from root to furthest tip
  double strandLength = 0;  ///< the mean
  double width = 0;         ///< the mean
  double reach = 0;         ///< no point gets further from its root, with a margin for the rare
  double shortestEdge = 0;
};

struct Plants {
  std::shared_ptr<const Scatter> scatter;
  Anatomy anatomy;
  Stature stature;
  std::vector<std::shared_ptr<const Pass>> passes;  ///< the plant type's first

  /// Whether any root in a box may be kept. A root is kept if all accept the box that is just it.
  using Limit = std::function<bool(const Box3d&)>;
  std::vector<std::shared_ptr<const Limit>> limits;
  std::shared_ptr<const Limit> captureLimit;  ///< the one that keeps captured plants out, if any

  // For previews.
  double previewShare = 1;
  bool arrows = false, trails = false;
  std::shared_ptr<const Ocean> ocean;  ///< that moves them, if one does

  /// Of the largest plant.
  double reach() const { return stature.reach * scatter->size * (1 + scatter->sizeVariation); }
  void addLimit(Limit limit) { limits.push_back(std::make_shared<Limit>(std::move(limit))); }
  bool allows(const Box3d& roots) const;

  /// The roots that grow and are kept, of a tile's candidates from one number up to another.
  std::vector<Root> rootsIn(const GroundTile& tile, size_t from, size_t to) const;

  size_t bytes() const;
};

/// The same plants' roots at another time, at which they have the same anatomy.
std::vector<Root> rootsAt(const Plants& other, const Plants& plants, std::vector<Root> roots);

}  // namespace spindrift
