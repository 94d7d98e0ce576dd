// Named values carried by each point of a piece of geometry.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

#include "engine/core/math.h"

namespace spindrift {

// The attributes that the engine itself reads and writes.
inline constexpr std::string_view kNormal = "normal";      ///< Vec3f, unit, toward the air
inline constexpr std::string_view kVelocity = "velocity";  ///< Vec3f, m/s
inline constexpr std::string_view kColor = "color";        ///< Vec3f, linear, the diffuse albedo
inline constexpr std::string_view kSource = "source";  ///< int32_t, the slot that made the point
inline constexpr std::string_view kFold = "fold";      ///< float, see WaterPoint::fold
/// Vec2f: the ocean's rest position less the point's (x, z), which places finer waves on a mesh.
inline constexpr std::string_view kRestOffset = "rest_offset";
/// float: the wavelength in metres below which the ocean's waves were left out of a mesh.
inline constexpr std::string_view kCutoff = "cutoff";
/// int32_t: the slot that had the next greatest part in the point, or -1 if no other had any.
inline constexpr std::string_view kRunnerUp = "runner_up";
/// float: how much of the point is a region's in a blend, from 0 at its boundary to 1.
inline constexpr std::string_view kBlendWeight = "blend_weight";
inline constexpr std::string_view kCellSize = "cell_size";  ///< float, metres

struct Attribute {
  std::string name;
  std::variant<std::vector<float>, std::vector<int32_t>, std::vector<Vec2f>, std::vector<Vec3f>>
      values;

  auto fields() { return std::tie(name, values); }
};

/// Attributes in the order in which they were added.
class Attributes {
 public:
  /// The values of the attribute of this name and type, or null.
  template <class T>
  const std::vector<T>* find(std::string_view name) const {
    const auto found = std::ranges::find(list_, name, &Attribute::name);
    return found == list_.end() ? nullptr : std::get_if<std::vector<T>>(&found->values);
  }

  /// Adds an attribute, or replaces the one of the same name.
  template <class T>
  void set(std::string_view name, std::vector<T> values) {
    set({std::string(name), std::move(values)});
  }
  void set(Attribute attribute);

  void remove(std::string_view name);

  auto begin() const { return list_.begin(); }
  auto end() const { return list_.end(); }
  size_t bytes() const;
  auto fields() { return std::tie(list_); }

 private:
  std::vector<Attribute> list_;
};

}  // namespace spindrift
