#include "engine/render/diagram/colour_scale.h"

#include <array>

namespace spindrift {
namespace {

struct Oklch {
  double lightness, chroma, hue;  ///< the hue in degrees

  Vec3d lab() const {
    return {lightness, chroma * std::cos(radians(hue)), chroma * std::sin(radians(hue))};
  }
};

/// With the matrices of Björn Ottosson's Oklab (2020).
Vec3f linearFrom(const Vec3d& lab) {
  const auto cone = [&](double a, double b) {
    const double root = lab.x + a * lab.y + b * lab.z;
    return root * root * root;
  };
  const Vec3d lms(cone(0.3963377774, 0.2158037573), cone(-0.1055613458, -0.0638541728),
                  cone(-0.0894841775, -1.2914855480));
  const auto primary = [&](const Vec3d& row) {
    return static_cast<float>(std::clamp(row.dot(lms), 0.0, 1.0));
  };
  return {primary({4.0767416621, -3.3077115913, 0.2309699292}),
          primary({-1.2684380046, 2.6097574011, -0.3413193965}),
          primary({-0.0041960863, -0.7034186147, 1.7076147010})};
}

using Stops = std::array<Oklch, 5>;

// clang-format off
constexpr std::array<Stops, 4> kMaps{{
  {{{0.34, 0.12, 295}, {0.485, 0.10, 250}, {0.63, 0.10, 195}, {0.775, 0.16, 145}, {0.92, 0.17, 103}}},
  {{{0.40, 0.05, 255}, {0.54, 0.16, 330}, {0.68, 0.18, 25}, {0.82, 0.13, 68}, {0.96, 0.09, 103}}},
  {{{0.22, 0.04, 240}, {0.41, 0.07, 222}, {0.60, 0.10, 205}, {0.79, 0.11, 188}, {0.98, 0.03, 120}}},
  {{{0.45, 0.16, 262}, {0.68, 0.12, 245}, {0.91, 0.00, 0}, {0.68, 0.15, 42}, {0.45, 0.17, 22}}},
}};

constexpr auto kCategories = std::to_array<Oklch>({
  {0.64, 0.11, 240}, {0.77, 0.15, 62}, {0.74, 0.15, 150}, {0.64, 0.19, 15}, {0.66, 0.16, 305},
  {0.89, 0.15, 100}, {0.84, 0.10, 195}, {0.80, 0.11, 350}, {0.55, 0.09, 70}, {0.50, 0.15, 275},
});
// clang-format on

}  // namespace

Vec3f colourAt(ColourMap map, double along) {
  const Stops& stops = kMaps.at(static_cast<size_t>(map));
  const double place = (along > 0 ? std::min(along, 1.0) : 0) * (stops.size() - 1);
  const size_t before = std::min(static_cast<size_t>(place), stops.size() - 2);
  const double t = place - before;
  return linearFrom(stops[before].lab() * (1 - t) + stops[before + 1].lab() * t);
}

Vec3f categoryColour(size_t index) {
  Oklch colour = kCategories[index % kCategories.size()];
  // Each time round, the hues fall between those already used.
  const size_t round = index / kCategories.size();
  colour.hue += 45 * fraction(round * std::numbers::phi);
  return linearFrom(colour.lab());
}

Vec3f headingColour(double heading, double strength) {
  // +X is red and +Z blue, as the viewport's axes are.
  return linearFrom(Oklch{0.72, 0.13 * std::clamp(strength, 0.0, 1.0), 5 - heading}.lab());
}

double ColourScale::placeOf(double value) const {
  return logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

double ColourScale::valueAt(double place) const {
  return logarithmic ? low * std::pow(high / low, place) : std::lerp(low, high, place);
}

double roundLimit(double number) {
  const double power = std::pow(10, std::floor(std::log10(number)));
  for (const double step : {1, 2, 3, 4, 6, 8}) {
    if (number <= step * power * (1 + 1e-6)) return step * power;
  }
  return 10 * power;
}

}  // namespace spindrift
