#include "engine/vegetation/ground_curve.h"

#include <bit>
#include <span>

#include "engine/core/error.h"
#include "engine/core/random.h"
#include "engine/geometry/mesh_measures.h"

#include "engine/core/parallel.h"

namespace spindrift {
namespace {

constexpr size_t kFacesPerBox = 8;

/// Halving stops at a piece this many metres across, or after this many steps.
constexpr double kFinest = 2e-3;
constexpr int kMostHalvings = 44;

struct Face {
  Vec3f centre;
  uint32_t index;
  uint64_t area;  ///< whole numbers add up alike in any order
};

uint64_t areaOf(std::span<const Face> faces) {
  uint64_t sum = 0;
  for (const Face& face : faces) sum += face.area;
  return sum;
}

void arrange(std::span<Face> faces, const Progress& progress) {
  if (faces.size() < 2) return;
  constexpr size_t kManyFaces = 10'000;
  if (faces.size() > kManyFaces) progress.check();
  Imath::Box3f box;
  for (const Face& face : faces) box.extendBy(face.centre);
  const auto place = [axis = static_cast<int>(box.majorAxis())](const Face& face) {
    return std::pair(face.centre[axis], face.index);
  };
  // The weighted median, by selection.
  const uint64_t half = areaOf(faces) / 2;
  size_t low = 0, high = faces.size();
  for (uint64_t before = 0; high - low > 1;) {
    const std::span open = faces.subspan(low, high - low);
    const size_t middle = open.size() / 2;
    std::ranges::nth_element(open, open.begin() + static_cast<ptrdiff_t>(middle), {}, place);
    const uint64_t upTo = before + areaOf(open.first(middle));
    if (upTo > half) {
      high = low + middle;
    } else {
      low += middle, before = upTo;
    }
  }
  const size_t cut = std::max<size_t>(low, 1);
  const auto arrangeHalf = [&](size_t side) {
    arrange(side == 0 ? faces.first(cut) : faces.subspan(cut), progress);
  };
  if (faces.size() > kManyFaces) return parallelFor(2, arrangeHalf);
  arrangeHalf(0), arrangeHalf(1);
}

/// Part of a face: its corners as the weights of the face's second and third, and the squares of
/// its sides. The curve enters at `a` and leaves at `b`.
struct Piece {
  Vec2d a{0, 0}, b{1, 0}, c{0, 1};
  double ab, bc, ca;

  static Piece whole(const Mesh& mesh, uint32_t triangle) {
    const auto corner = [&](int i) { return mesh.positions[mesh.triangles[triangle][i]]; };
    return {.ab = (corner(1) - corner(0)).length2(),
            .bc = (corner(2) - corner(1)).length2(),
            .ca = (corner(0) - corner(2)).length2()};
  }

  bool isFinest() const { return ab + bc + ca < 2 * square(kFinest); }

  Piece half(bool second) const {
    if (bc > ab && bc >= ca) return Piece{b, c, a, bc, ca, ab}.half(second);
    if (ca > ab) return Piece{c, a, b, ca, ab, bc}.half(second);
    const double median = (2 * bc + 2 * ca - ab) / 4;  // Apollonius
    const std::array<Piece, 2> halves{
        {{a, c, (a + b) / 2, ca, median, ab / 4}, {c, b, (a + b) / 2, bc, ab / 4, median}}};
    return halves[second ? 1 : 0];
  }
};

MeshSpot spotOf(uint32_t triangle, const Vec2d& at) {
  return {triangle, {1 - at.x - at.y, at.x, at.y}};
}

/// Extends a box round the part of a piece from one share of it to another.
void cover(const Piece& piece, double from, double to, const auto& extend) {
  if (to <= 0 || from >= 1) return;
  if (std::min(to, 1.0) - std::max(from, 0.0) > 0.5 || piece.isFinest()) {
    for (const Vec2d& corner : {piece.a, piece.b, piece.c}) extend(corner);
    return;
  }
  cover(piece.half(false), 2 * from, 2 * to, extend);
  cover(piece.half(true), 2 * from - 1, 2 * to - 1, extend);
}

void extendByFace(Box3d& box, const Mesh& mesh, uint32_t triangle) {
  for (const uint32_t point : mesh.triangles[triangle]) box.extendBy(mesh.positions[point]);
}

}  // namespace

MeshSpot MeshSpot::under(const Mesh& mesh, uint32_t triangle, const Vec3d& point) {
  const Triangle& face = mesh.triangles[triangle];
  const Vec3d normal = areaNormal(mesh, face), offset = point - mesh.positions[face[0]];
  const auto edge = [&](int i) { return mesh.positions[face[i]] - mesh.positions[face[0]]; };
  return spotOf(triangle,
                Vec2d(offset.cross(edge(2)).dot(normal), edge(1).cross(offset).dot(normal)) /
                    normal.length2());
}

GroundCurve::GroundCurve(const Mesh& mesh, const Progress& progress) : mesh_(mesh) {
  for (const Triangle& triangle : mesh.triangles) area_ += areaNormal(mesh, triangle).length() / 2;
  if (!(area_ > 1e-12 && std::isfinite(area_))) {
    throw Error(mesh.triangles.empty() ? "the ground has no faces, so there is no area to plant"
                                       : "the ground has no area: all its faces are degenerate");
  }
  const Vec3d origin = mesh.bounds().center();
  std::vector<Face> faces;
  for (uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    const double share = areaNormal(mesh, mesh.triangles[i]).length() / 2 / area_;
    const auto area = static_cast<uint64_t>(std::llround(share * 0x1p50));
    if (area > 0) faces.push_back({MeshSpot{i, Vec3d(1.0 / 3)}.on(mesh) - origin, i, area});
  }
  arrange(faces, progress);
  const auto total = static_cast<double>(areaOf(faces));
  uint64_t before = 0;
  for (const Face& face : faces) {
    order_.push_back(face.index);
    starts_.push_back(static_cast<double>(before) / total);
    before += face.area;
  }
  starts_.push_back(1);
}

size_t GroundCurve::rankAt(double place) const {
  const auto next = std::upper_bound(starts_.begin() + 1, starts_.end() - 1, place);
  return static_cast<size_t>(next - starts_.begin()) - 1;
}

MeshSpot GroundCurve::spotAt(double place) const {
  const size_t rank = rankAt(place);
  const double share = (place - starts_[rank]) / (starts_[rank + 1] - starts_[rank]);
  const auto turns = static_cast<uint64_t>(std::min(share, 1 - 0x1p-53) * 0x1p63);
  Piece piece = Piece::whole(mesh_, order_[rank]);
  for (int step = 0; step < kMostHalvings && !piece.isFinest(); ++step) {
    piece = piece.half((turns >> (62 - step) & 1) != 0);
  }
  const uint64_t bits = scramble(std::bit_cast<uint64_t>(place));
  Vec2d at = Vec2d(static_cast<uint32_t>(bits), static_cast<uint32_t>(bits >> 32)) * 0x1p-32;
  if (at.x + at.y > 1) at = Vec2d(1) - at;
  return spotOf(order_[rank], piece.a + (piece.b - piece.a) * at.x + (piece.c - piece.a) * at.y);
}

GroundCurve::Boxes GroundCurve::boxesOf(const Mesh& pose) const {
  const size_t leaves = (order_.size() + kFacesPerBox - 1) / kFacesPerBox;
  Boxes boxes(2 * leaves);
  for (size_t i = 0; i < order_.size(); ++i) {
    extendByFace(boxes[leaves + i / kFacesPerBox], pose, order_[i]);
  }
  for (size_t i = boxes.size() - 1; i > 1; --i) boxes[i / 2].extendBy(boxes[i]);
  return boxes;
}

Box3d GroundCurve::boundsOf(double from, double to, const Mesh& pose, const Boxes& boxes) const {
  Box3d box;
  const size_t first = rankAt(from), last = rankAt(to);
  for (const size_t rank : {first, last}) {
    const double start = starts_[rank], length = starts_[rank + 1] - start;
    cover(Piece::whole(mesh_, order_[rank]), (from - start) / length, (to - start) / length,
          [&](const Vec2d& corner) { box.extendBy(spotOf(order_[rank], corner).on(pose)); });
  }
  size_t low = first + 1, high = std::max(last, low);
  while (low < high && low % kFacesPerBox != 0) extendByFace(box, pose, order_[low++]);
  while (low < high && high % kFacesPerBox != 0) extendByFace(box, pose, order_[--high]);
  const size_t leaves = boxes.size() / 2;
  low = leaves + low / kFacesPerBox, high = leaves + high / kFacesPerBox;
  for (; low < high; low /= 2, high /= 2) {
    if (low % 2 == 1) box.extendBy(boxes[low++]);
    if (high % 2 == 1) box.extendBy(boxes[--high]);
  }
  return box;
}

}  // namespace spindrift
