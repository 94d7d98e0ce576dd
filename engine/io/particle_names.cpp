// What other programs call a particle's attributes.
#include <fmt/core.h>

#include <map>
#include <utility>

#include "engine/core/text.h"
#include "engine/geometry/particle_attributes.h"
#include "engine/io/limits.h"
#include "engine/io/mesh_text.h"
#include "engine/io/particle_formats.h"

namespace spindrift {
namespace {

bool isAmong(std::string_view name, std::string_view names) {
  return std::ranges::count(splitWords(names), lowerCase(name)) > 0;
}

constexpr std::string_view kPositions = "p pos position positions point points coordinates";
constexpr std::string_view kVelocities = "velocity velocities vel v u";
constexpr std::string_view kRadii = "radius pscale radii rad";

struct Part {
  std::string stem;
  int axis = -1;
};

/// "vel_x", "v[0]", "Velocity:2" and "vz" are parts of vectors. Any other name has no axis.
Part partOf(std::string_view name) {
  if (name.ends_with(']')) name.remove_suffix(1);
  if (name.size() < 2) return {};
  const size_t letter = std::string_view("xyzXYZ012").find(name.back());
  if (letter == std::string_view::npos) return {};
  name.remove_suffix(1);
  const size_t end = name.find_last_not_of("_:.[ ");
  if (end == std::string_view::npos) return {};
  return {std::string(name.substr(0, end + 1)), static_cast<int>(letter % 3)};
}

/// Empty unless the attribute is a number.
std::vector<float> numbersOf(const Attribute& attribute) {
  if (const auto* whole = std::get_if<std::vector<int32_t>>(&attribute.values)) {
    return {whole->begin(), whole->end()};
  }
  const auto* real = std::get_if<std::vector<float>>(&attribute.values);
  return real ? *real : std::vector<float>();
}

using Parts = std::array<std::string, 3>;

/// Replaces three numbers by a vector, if all are there.
bool join(Mesh& points, const Parts& parts, std::string_view name) {
  std::array<std::vector<float>, 3> numbers;
  std::array<std::string, 3> found;
  for (const Attribute& attribute : points.attributes) {
    for (int axis = 0; axis < 3; ++axis) {
      if (lowerCase(attribute.name) != lowerCase(parts[axis])) continue;
      numbers[axis] = numbersOf(attribute);
      found[axis] = attribute.name;
    }
  }
  if (std::ranges::any_of(numbers, &std::vector<float>::empty)) return false;
  std::vector<Vec3f> vectors(points.positions.size());
  for (size_t i = 0; i < vectors.size(); ++i) {
    vectors[i] = {numbers[0][i], numbers[1][i], numbers[2][i]};
  }
  for (const std::string& part : found) points.attributes.remove(part);
  points.attributes.set(name, std::move(vectors));
  return true;
}

void joinVectors(Mesh& points) {
  std::map<std::string, Parts> stems;
  for (const Attribute& attribute : points.attributes) {
    const Part part = partOf(attribute.name);
    if (part.axis >= 0) stems[part.stem][part.axis] = attribute.name;
  }
  for (const auto& [stem, parts] : stems) join(points, parts, stem);
}

/// Whole numbers are sRGB, and reals are linear.
void joinColors(Mesh& points) {
  const bool whole = points.attributes.find<int32_t>("red") != nullptr;
  if (!join(points, {"red", "green", "blue"}, kColor) || !whole) return;
  std::vector<Vec3f> colors = *points.attributes.find<Vec3f>(kColor);
  for (Vec3f& color : colors) {
    for (int c = 0; c < 3; ++c) color[c] = linearColor(color[c] / 255);
  }
  points.attributes.set(kColor, std::move(colors));
}

/// Renames the attribute that has the earliest of the names, among vectors or among numbers.
void rename(Mesh& points, std::string_view names, std::string_view standard, bool vector) {
  for (const std::string_view name : splitWords(names)) {
    for (Attribute& attribute : std::get<0>(points.attributes.fields())) {
      if (lowerCase(attribute.name) != name) continue;
      if (vector != std::holds_alternative<std::vector<Vec3f>>(attribute.values)) continue;
      if (std::holds_alternative<std::vector<Vec2f>>(attribute.values)) continue;
      Attribute found = std::exchange(attribute, {});
      points.attributes.remove("");
      if (standard == kParticleRadius) found.values = numbersOf(found);
      found.name = standard;
      return points.attributes.set(std::move(found));
    }
  }
}

template <class T>
std::vector<T> columnOf(std::span<const double> values, size_t width, size_t first) {
  std::vector<T> column(values.size() / width, T(0));
  for (size_t i = 0; i < column.size(); ++i) {
    const double* row = &values[i * width + first];
    if constexpr (std::is_integral_v<T>) {
      column[i] = static_cast<T>(std::llrint(*row));
    } else if constexpr (std::is_arithmetic_v<T>) {
      column[i] = static_cast<T>(*row);
    } else {
      for (unsigned c = 0; c < T::dimensions(); ++c) column[i][c] = static_cast<float>(row[c]);
    }
  }
  return column;
}

}  // namespace

void addColumns(Mesh& points, const std::string& name, size_t width, std::span<const double> values,
                bool whole) {
  requireFewAttributes(std::ranges::distance(points.attributes) + (width > 3 ? width : 1));
  // A name becomes a PLY property, which is one word.
  std::string word = name.empty() ? "unnamed" : name;
  std::ranges::replace_if(
      word, [](char c) { return c >= 0 && c <= ' '; }, '_');
  if (width == 2) return points.attributes.set(word, columnOf<Vec2f>(values, 2, 0));
  if (width == 3) return points.attributes.set(word, columnOf<Vec3f>(values, 3, 0));
  for (size_t i = 0; i < width; ++i) {
    const std::string own = width == 1 ? word : fmt::format("{}_{}", word, i);
    if (whole) {
      points.attributes.set(own, columnOf<int32_t>(values, width, i));
    } else {
      points.attributes.set(own, columnOf<float>(values, width, i));
    }
  }
}

void standardiseAttributes(Mesh& points) {
  joinVectors(points);
  joinColors(points);
  rename(points, kVelocities, kVelocity, true);
  if (!points.attributes.find<Vec3f>(kVelocity)) join(points, {"u", "v", "w"}, kVelocity);
  rename(points, "color colour cd", kColor, true);
  rename(points, "normal normals n", kNormal, true);
  rename(points, "id ids particleid particle_id", "id", false);
  rename(points, kRadii, kParticleRadius, false);
}

bool isRadiusOrVelocity(std::string_view name, bool hasW) {
  return isAmong(name, kRadii) || isAmong(partOf(name).stem, kVelocities) ||
         (hasW && isAmong(name, "u v w"));
}

std::string positionHeading(std::string_view heading) {
  heading = trim(heading.substr(std::min(heading.find_first_not_of("#/ "), heading.size())));
  const size_t unit = std::min(heading.find('('), heading.size());
  const Part part = partOf(trim(heading.substr(0, unit)));
  if (part.axis < 0 || !isAmong(part.stem, kPositions)) return std::string(heading);
  return fmt::format("{} {}", "xyz"[part.axis], heading.substr(unit));
}

}  // namespace spindrift
