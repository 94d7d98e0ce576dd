// How the points that we keep of a USD shape follow from its own arrays.
#pragma once

#include <span>

#include "engine/geometry/mesh.h"
#include "engine/io/usd/messages.h"

namespace spindrift {

/// Makes each value of one array as a weighted sum of values of another.
class Stencil {
 public:
  /// To the value that end() will finish.
  void add(size_t index, double weight);
  void end() { ends_.push_back(terms_.size()); }

  /// A whole value that is a copy of one.
  void copy(size_t index) { add(index, 1), end(); }

  size_t size() const { return ends_.size(); }

  /// How many values the other array must have.
  size_t needs() const { return needs_; }

  template <class T, class From = T>
  std::vector<T> blend(std::span<const From> values) const {
    std::vector<T> made(size(), T(0));
    for (size_t i = 0, term = 0; i < made.size(); ++i) {
      for (; term < ends_[i]; ++term)
        made[i] += T(values[terms_[term].index]) * terms_[term].weight;
    }
    return made;
  }

  /// For values that cannot be mixed: the one with the greatest weight.
  std::vector<int32_t> choose(std::span<const int32_t> values) const;

 private:
  struct Term {
    uint32_t index;
    float weight;
  };

  std::vector<Term> terms_;
  std::vector<size_t> ends_;
  size_t needs_ = 0;
};

struct ShapeLayout {
  std::array<Stencil, 5> stencils;  ///< for each usd::Interpolation; an empty one does not apply
  std::vector<Triangle> triangles;
  bool welded = false;  ///< some points were joined

  Stencil& of(usd::Interpolation way) { return stencils[static_cast<size_t>(way)]; }
};

/// Faces are triangulated and wound counter-clockwise, and smooth curves become polylines. A value
/// of a face or a corner goes to the points that it touches. Throws an Error if arrays disagree.
ShapeLayout layoutOf(const usd::Shape& shape, usd::Kind kind);

}  // namespace spindrift
