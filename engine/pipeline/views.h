// The inspection views: which there are, and how one is asked for. docs/views.md describes them.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/core/math.h"

namespace spindrift {

struct Document;

enum class ViewKind {
  Source,
  BlendWeight,
  CellSize,
  DistanceError,
  Curvature,
  Zebra,
  Normals,
  Fold,
  Velocity,
  Attribute,
  Flicker,
  Caustics,
  Slice,
  Difference,
};

struct ViewName {
  ViewKind kind;
  std::string_view name;      ///< as `--view` takes it
  std::string_view argument;  ///< what may follow a colon; empty if nothing may
  std::string_view title;
};

/// In the order of ViewKind.
std::span<const ViewName> viewNames();
const ViewName& nameOf(ViewKind kind);

/// A rectangle across one of the world's axes. What is not given is chosen to suit the field.
struct SlicePlace {
  int axis = 2;
  std::optional<double> position;  ///< along the axis, in metres

  bool operator==(const SlicePlace&) const = default;
};

struct InspectionView {
  ViewKind kind = ViewKind::Source;
  /// The attribute, as `name` or `name.x`; or the node that is sliced, by default the shown one.
  std::string subject;
  /// The number of zebra stripes, or the depth in metres of the caustics' floor.
  std::optional<double> amount;
  /// The values at the two ends of the colours. By default they suit what is in sight.
  std::optional<Vec2d> range;
  SlicePlace slice;
  /// For a difference: the scene as it was, and a few words that say what it is.
  std::shared_ptr<const Document> against;
  std::string againstLabel;

  bool operator==(const InspectionView&) const = default;
};

/// From `name` or `name:argument`. Throws an Error that lists the names, or says what is wrong with
/// the argument.
InspectionView parseView(std::string_view text);

/// From `x`, `y` or `z`, with `=METRES` or without. Throws an Error.
SlicePlace parseSlicePlace(std::string_view text);

}  // namespace spindrift
