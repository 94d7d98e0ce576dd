#include "engine/ocean/wake/immersion.h"

#include <array>
#include <limits>

#include "engine/geometry/level.h"

namespace spindrift {
namespace {

/// Columns kept clear round the hull, so that the open water is all of a piece.
constexpr int kBorder = 3;

/// Columns are set off from the anchor by these parts of their spacing. On it, they would fall on
/// the very edges of a symmetrical hull, and flicker in and out with rounding.
constexpr Vec2d kOffset{0.4142, 0.4721};

class Soundings {
 public:
  explicit Soundings(Immersion& immersion)
      : out_(immersion), water_(static_cast<size_t>(out_.size.x) * out_.size.y, Water::Unknown) {
    out_.columns.assign(water_.size(), {std::numeric_limits<float>::max(), 0});
  }

  void add(const std::array<Vec3d, 3>& face) {
    cover(face);
    std::array<Vec2d, 2> ends;
    size_t count = 0;
    for (size_t i = 0; i < 3; ++i) {
      const Vec3d &a = face[i], &b = face[(i + 1) % 3];
      if ((a.y < 0) != (b.y < 0)) ends.at(count++) = level(a + (b - a) * (a.y / (a.y - b.y)));
    }
    if (count == 2 && ends[0] != ends[1]) fence(ends[0], ends[1]);
  }

  void finish() {
    flood();
    const auto thin = static_cast<float>(1e-3 * out_.spacing);
    for (size_t i = 0; i < water_.size(); ++i) {
      Immersion::Column& column = out_.columns[i];
      if (water_[i] != Water::Open || column.bottom - column.top < thin) column.top = 0;
    }
    for (Immersion::Edge& edge : out_.waterline) edge.outward = outwardOf(edge);
    std::erase_if(out_.waterline, [](const auto& edge) { return edge.outward == Vec2f(0, 0); });
  }

 private:
  enum class Water : uint8_t { Unknown, Waterline, Open };

  Vec2d grid(const Vec2d& place) const { return (place - out_.corner) / out_.spacing; }
  size_t index(int i, int j) const { return static_cast<size_t>(j) * out_.size.x + i; }
  size_t nearest(const Vec2d& at) const {
    return index(static_cast<int>(std::clamp(at.x + 0.5, 0.0, out_.size.x - 1.0)),
                 static_cast<int>(std::clamp(at.y + 0.5, 0.0, out_.size.y - 1.0)));
  }

  void cover(const std::array<Vec3d, 3>& face) {
    const Vec2d a = grid(level(face[0])), b = grid(level(face[1])), c = grid(level(face[2]));
    const double area = (b - a).cross(c - a);
    if (area == 0) return;
    const auto span = [&](int axis) {
      const auto [low, high] = std::minmax({a[axis], b[axis], c[axis]});
      const double last = out_.size[axis] - 1;
      return std::pair(static_cast<int>(std::clamp(std::ceil(low), 0.0, last + 1)),
                       static_cast<int>(std::clamp(std::floor(high), -1.0, last)));
    };
    const auto [left, right] = span(0);
    const auto [near, far] = span(1);
    for (int j = near; j <= far; ++j) {
      for (int i = left; i <= right; ++i) {
        const Vec2d p(i, j);
        const Vec3d share =
            Vec3d((b - p).cross(c - p), (c - p).cross(a - p), (a - p).cross(b - p)) / area;
        if (std::min({share.x, share.y, share.z}) < 0) continue;
        const auto depth =
            static_cast<float>(std::max(-share.dot(Vec3d(face[0].y, face[1].y, face[2].y)), 0.0));
        Immersion::Column& column = out_.columns[index(i, j)];
        column = {std::min(column.top, depth), std::max(column.bottom, depth)};
      }
    }
  }

  /// Upright walls cover no column, so the waterline is drawn to keep the flood out.
  void fence(const Vec2d& from, const Vec2d& to) {
    const Vec2d a = grid(from), b = grid(to);
    const double steps =
        std::min(std::ceil(2 * (b - a).length()), 4.0 * (out_.size.x + out_.size.y));
    for (int i = 0; i <= steps; ++i) {
      water_[nearest(a + (b - a) * (i / std::max(steps, 1.0)))] = Water::Waterline;
    }
    out_.waterline.push_back({from, to, {0, 0}});
  }

  void flood() {
    for (std::vector<Vec2i> front{{0, 0}}; !front.empty();) {
      const Vec2i p = front.back();
      front.pop_back();
      if (p.x < 0 || p.y < 0 || p.x >= out_.size.x || p.y >= out_.size.y) continue;
      Water& water = water_[index(p.x, p.y)];
      if (water != Water::Unknown) continue;
      water = Water::Open;
      front.insert(front.end(), {{p.x - 1, p.y}, {p.x + 1, p.y}, {p.x, p.y - 1}, {p.x, p.y + 1}});
    }
  }

  /// Toward the open water, and of two sides of that the shallower hull. An inner wall has neither.
  Vec2f outwardOf(const Immersion::Edge& edge) const {
    const Vec2d along = (edge.to - edge.from).normalized(), normal(along.y, -along.x);
    const Vec2d middle = grid((edge.from + edge.to) / 2);
    const auto openness = [&](double side) {
      const size_t at = nearest(middle + normal * (1.5 * side));
      return water_[at] == Water::Open ? 1 / (1 + out_.columns[at].bottom) : 0;
    };
    const float ahead = openness(1), behind = openness(-1);
    return ahead + behind == 0 ? Vec2f(0, 0) : Vec2f(ahead >= behind ? normal : -normal);
  }

  Immersion& out_;
  std::vector<Water> water_;
};

}  // namespace

double Immersion::volume() const {
  double sum = 0;
  for (const Column& column : columns) sum += column.bottom - column.top;
  return sum * square(spacing);
}

Immersion immerse(const std::vector<Vec3d>& points, const std::vector<Triangle>& triangles,
                  const Vec2d& anchor, double spacing, double reach) {
  std::vector<std::array<Vec3d, 3>> wet;
  Box2d bounds;
  for (const Triangle& t : triangles) {
    const std::array face{points[t[0]], points[t[1]], points[t[2]]};
    if (!(std::min({face[0].y, face[1].y, face[2].y}) < 0)) continue;
    wet.push_back(face);
    for (const Vec3d& p : face) bounds.extendBy(level(p) - anchor);
  }
  Immersion immersion{.spacing = spacing};
  if (wet.empty()) return immersion;
  for (const int axis : {0, 1}) {
    const auto column = [&](double at) {
      return std::floor(std::clamp(at, -reach, reach) / spacing);
    };
    const double first = column(bounds.min[axis]) - kBorder;
    immersion.corner[axis] = anchor[axis] + (first + kOffset[axis]) * spacing;
    immersion.size[axis] = static_cast<int>(column(bounds.max[axis]) - first) + kBorder + 2;
  }
  Soundings soundings(immersion);
  for (const auto& face : wet) soundings.add(face);
  soundings.finish();
  return immersion;
}

}  // namespace spindrift
