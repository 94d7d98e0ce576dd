#include "engine/vegetation/ground.h"

#include <map>
#include <mutex>

#include "engine/geometry/curves.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/levelset/mesh_queries.h"

namespace spindrift {
namespace {

constexpr Vec3f kBareGround(0.50F, 0.42F, 0.33F);

/// PLY files name the two parts in several ways.
std::vector<Vec2f> uvsOf(const Mesh& mesh) {
  if (const auto* uvs = mesh.attributes.find<Vec2f>(kUv)) return *uvs;
  std::vector<Vec2f> uvs(mesh.positions.size(), Vec2f(0));
  for (const auto& [first, second] :
       {std::pair("s", "t"), {"u", "v"}, {"texture_u", "texture_v"}}) {
    const auto *u = mesh.attributes.find<float>(first), *v = mesh.attributes.find<float>(second);
    if (!u || !v) continue;
    for (size_t i = 0; i < uvs.size(); ++i) uvs[i] = {(*u)[i], (*v)[i]};
    return uvs;
  }
  const Box3d box = mesh.bounds();
  const Vec3d size = box.size() + Vec3d(1e-12);
  for (size_t i = 0; i < uvs.size(); ++i) {
    const Vec3f share((mesh.positions[i] - box.min) / size);
    uvs[i] = {share.x, 1 - share.z};
  }
  return uvs;
}

/// Rows: along the first edge, across it, and the normal. It is nothing for a face without area.
std::optional<Imath::M33d> axesOf(const Mesh& mesh, const Triangle& face) {
  const Vec3d n = areaNormal(mesh, face).normalized();
  if (n == Vec3d(0)) return {};
  const Vec3d t = (mesh.positions[face[1]] - mesh.positions[face[0]]).normalized(), b = n.cross(t);
  return Imath::M33d(t.x, t.y, t.z, b.x, b.y, b.z, n.x, n.y, n.z);
}

}  // namespace

/// What depends on the rest pose alone.
struct Ground::Survey {
  Survey(std::shared_ptr<const Mesh> rest, const Progress& progress)
      : mesh(std::move(rest)), curve(*mesh, progress), boxes(curve.boxesOf(*mesh)) {}

  /// Grounds that are alive share it, so that dragging a slider surveys nothing again.
  static std::shared_ptr<const Survey> of(const std::shared_ptr<const Mesh>& rest,
                                          const Progress& progress) {
    static std::mutex mutex;
    static std::map<const Mesh*, std::weak_ptr<const Survey>> alive;
    std::unique_lock lock(mutex);
    std::erase_if(alive, [](const auto& entry) { return entry.second.expired(); });
    if (auto known = alive[rest.get()].lock()) return known;
    lock.unlock();
    auto made = std::make_shared<const Survey>(rest, progress);
    lock.lock();
    alive[rest.get()] = made;
    return made;
  }

  const MeshQueries& queries() const {
    std::call_once(once, [this] { tree.emplace(*mesh); });
    return *tree;
  }

  std::shared_ptr<const Mesh> mesh;
  GroundCurve curve;
  GroundCurve::Boxes boxes;
  std::vector<Vec2f> uvs = uvsOf(*mesh);
  const std::vector<Vec3f>* normals = mesh->attributes.find<Vec3f>(kNormal);
  mutable std::once_flag once;
  mutable std::optional<MeshQueries> tree;
};

Ground::Ground(const std::shared_ptr<const Mesh>& rest, std::shared_ptr<const Mesh> now,
               const Progress& progress)
    : survey_(Survey::of(rest, progress)),
      now_(std::move(now)),
      colors_(now_->attributes.find<Vec3f>(kColor)) {
  if (now_ != rest) boxes_ = survey_->curve.boxesOf(*now_);
}

const std::shared_ptr<const Mesh>& Ground::rest() const { return survey_->mesh; }

double Ground::area() const { return survey_->curve.area(); }

Site Ground::siteAt(double place) const { return siteOf(survey_->curve.spotAt(place)); }

Site Ground::nearest(const Vec3d& point, const MeshSpot& from) const {
  const Mesh& mesh = *rest();
  const MeshSpot same = MeshSpot::under(mesh, from.triangle, point);
  if (std::min({same.weights.x, same.weights.y, same.weights.z}) >= 0) return siteOf(same);
  const auto foot = survey_->queries().nearest(point);
  const bool sound = foot && areaNormal(mesh, mesh.triangles[foot->triangle]).length2() > 0;
  return siteOf(sound ? MeshSpot{foot->triangle, foot->weights} : from);
}

Box3d Ground::restBounds(const GroundTile& tile) const {
  return survey_->curve.boundsOf(tile.from(), tile.to(), *rest(), survey_->boxes);
}

Box3d Ground::bounds(const GroundTile& tile) const {
  if (boxes_.empty()) return restBounds(tile);
  return survey_->curve.boundsOf(tile.from(), tile.to(), *now_, boxes_);
}

Vec3d Ground::normalAt(const MeshSpot& spot) const {
  const Vec3d smooth = survey_->normals ? Vec3d(blend(*survey_->normals, spot)) : Vec3d(0);
  if (smooth.length2() > 1e-6 && smooth.length2() < 1e12) return smooth.normalized();
  return areaNormal(*rest(), rest()->triangles[spot.triangle]).normalized();
}

Imath::M33d Ground::turnAt(const MeshSpot& spot) const {
  if (boxes_.empty()) return {};
  const Triangle& face = now_->triangles[spot.triangle];
  const auto from = axesOf(*rest(), face), to = axesOf(*now_, face);
  return from && to ? from->transposed() * *to : Imath::M33d();
}

Vec2f Ground::uvAt(const MeshSpot& spot) const { return blend(survey_->uvs, spot); }

Vec3f Ground::colorAt(const MeshSpot& spot) const {
  return colors_ ? blend(*colors_, spot) : kBareGround;
}

}  // namespace spindrift
