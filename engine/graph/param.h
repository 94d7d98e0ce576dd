// A parameter's setting in a document: one value, or keys.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace spindrift {

/// A toggle, a number, a vector, or text (which also holds choices and paths).
using ParamValue = std::variant<bool, double, std::vector<double>, std::string>;

/// How the value goes from a key to the next.
enum class Ease { Smooth, Linear, Step };

struct Keyframe {
  double frame = 0;
  std::vector<double> value;  ///< one entry for a number
  Ease ease = Ease::Smooth;

  bool operator==(const Keyframe&) const = default;
};

/// A parameter that follows another: its value is the other's × scale + offset, keys and all.
struct ParamLink {
  std::string node, param;
  double scale = 1, offset = 0;  ///< for numbers and vectors

  bool operator==(const ParamLink&) const = default;
};

struct Param {
  ParamValue value;            ///< while there are keys, only its type matters
  std::vector<Keyframe> keys;  ///< in order of frame

  /// If there is one, edits keep the value and keys above in step with it; see param_links.h.
  std::optional<ParamLink> link;

  bool operator==(const Param&) const = default;

  /// Before the first key and after the last, their values hold. Smooth keys follow a monotone
  /// cubic, which never overshoots a key and so never leaves the parameter's range.
  ParamValue at(double frame) const;

  /// With a key added at `frame`, or the one there changed. `key` is a number or a vector.
  Param withKey(double frame, const ParamValue& key) const;

  /// Without the key at `frame`. The last key to go leaves its value behind.
  Param withoutKey(double frame) const;

  bool hasKey(double frame) const;
};

}  // namespace spindrift
