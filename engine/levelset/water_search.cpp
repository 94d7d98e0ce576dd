#include "engine/levelset/water_search.h"

namespace spindrift {

std::optional<double> topBetween(const Field& field, const Block& block, Spot spot, double low,
                                 double high) {
  const auto wet = [&](double y) {
    spot.position.y = y;
    return isInside(field.value(block, spot));
  };
  if (!wet(low)) return std::nullopt;
  for (int step = 0; step < 64 && high - low > kOnSurface; ++step) {
    const double middle = (low + high) / 2;
    (wet(middle) ? low : high) = middle;
  }
  return low;
}

void searchTops(const Field& field, std::span<const Vec2d> points, std::span<SurfaceTop> tops,
                const std::function<std::optional<double>(const Block&, const Spot&)>& search) {
  std::vector<Vec3d> places;
  places.reserve(points.size());
  for (const Vec2d& point : points) places.emplace_back(point.x, 0, point.y);
  forEachSpot(places, 0, Culling::Nearby, [&](size_t i, const Block& block, Spot spot) {
    const std::optional<double> height = search(block, spot);
    if (!height) return;
    spot.position.y = *height;
    tops[i] = {*height, field.describe(block, spot).velocity};
  });
}

}  // namespace spindrift
