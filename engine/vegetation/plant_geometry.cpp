#include "engine/vegetation/plant_geometry.h"

#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/core/parallel.h"
#include "engine/geometry/curves.h"
#include "engine/vegetation/nursery.h"

namespace spindrift {
namespace {

constexpr size_t kPlantGrain = 512;

/// As shaders/plants/skin.comp writes it.
struct SkinPoint {
  Vec3f position;
  float along;
  Vec3f normal;
  float spare;
  Vec3f color;
  float unused;
};

/// The spine of curves, or the skin of meshes.
struct Grown {
  std::vector<SpinePoint> spine;
  std::vector<CoatPoint> coat;
  std::vector<float> lengths;
  std::vector<SkinPoint> skin;

  const Vec3f& position(size_t i) const {
    return skin.empty() ? spine[i].position : skin[i].position;
  }
};

Grown readBack(Bed& bed, const Plants& plants, const Nursery& nursery, bool positionsAlone) {
  Bed::grow(std::array{&bed}, plants, nursery.scripts);
  const std::shared_ptr<const Element>& element = plants.anatomy.element;
  if (!element && positionsAlone) return {bed.readSpine()};
  if (!element) return {bed.readSpine(), bed.readCoat(), bed.readLengths()};
  const size_t count = bed.count() * element->points();
  const Program& program = nursery.programs.get({"plants/skin.comp"});
  const Table vertices = uploaded(*element);
  const Buffer skin(count * sizeof(SkinPoint));
  bed.bind(program);
  bindElement(program, *element, vertices);
  skin.bindStorage(5);
  dispatchOver(program, count);
  return {.skin = readBuffer<SkinPoint>(skin, count)};
}

/// Sets attributes from functions of a plant, or of a plant and one of the mesh's points.
class Filler {
 public:
  Filler(Mesh& mesh, const std::vector<Root>& roots, size_t points)
      : mesh_(mesh), roots_(roots), points_(points) {}

  auto byPoint(const auto& valueOf) const {
    std::vector<decltype(valueOf(size_t(), size_t()))> values(roots_.size() * points_);
    parallelRuns(roots_.size(), kPlantGrain, [&](size_t begin, size_t end) {
      for (size_t plant = begin; plant < end; ++plant) {
        for (size_t i = plant * points_; i < (plant + 1) * points_; ++i)
          values[i] = valueOf(plant, i);
      }
    });
    return values;
  }

  void point(std::string_view name, const auto& valueOf) {
    mesh_.attributes.set(name, byPoint(valueOf));
  }

  void plant(std::string_view name, const auto& valueOf) {
    std::vector<decltype(valueOf(Root()))> values;
    values.reserve(roots_.size() * points_);
    for (const Root& root : roots_) values.insert(values.end(), points_, valueOf(root));
    mesh_.attributes.set(name, std::move(values));
  }

 private:
  Mesh& mesh_;
  const std::vector<Root>& roots_;
  size_t points_;
};

void addCurves(Filler& fill, const Anatomy& anatomy, const std::vector<Root>& roots,
               const Grown& grown) {
  const auto points = static_cast<size_t>(anatomy.points);
  const auto curveOf = [&](size_t plant, size_t point) {
    return static_cast<int32_t>(size_t{roots[plant].id} * anatomy.strands + point / points);
  };
  fill.point(kNormal, [&](size_t, size_t i) {
    const size_t end = i % points == 0 ? i + 1 : i;
    const Vec3f normal = grown.spine[i].side().cross(grown.position(end) - grown.position(end - 1));
    return normal.length2() > 0 ? normal / std::sqrt(normal.length2()) : Vec3f(0, 1, 0);
  });
  fill.point(kCurve, [&](size_t plant, size_t i) {
    return curveOf(plant, i - plant * anatomy.spinePoints());
  });
  if (anatomy.kind == ScriptKind::Hierarchy) {
    fill.plant(kPlant, [](const Root& root) { return static_cast<int32_t>(root.id); });
    fill.point(kParent, [&](size_t plant, size_t i) {
      return grown.coat[i].parent < 0 ? -1 : curveOf(plant, grown.coat[i].parent);
    });
  }
  fill.point(kWidth, [&](size_t, size_t i) { return std::abs(grown.coat[i].width); });
  fill.point(kAlong, [&](size_t plant, size_t i) {
    return grown.coat[i].along / std::max(grown.lengths[plant], 1e-20F);
  });
  fill.point(kColor, [&](size_t, size_t i) { return grown.coat[i].color(); });
}

void addSkin(Filler& fill, const Element& element, const Grown& grown) {
  fill.point(kNormal, [&](size_t, size_t i) { return grown.skin[i].normal; });
  fill.plant(kPlant, [](const Root& root) { return static_cast<int32_t>(root.id); });
  fill.point(kAlong, [&](size_t, size_t i) { return grown.skin[i].along; });
  fill.point(kColor, [&](size_t, size_t i) { return grown.skin[i].color; });
  fill.point(kUv, [&](size_t plant, size_t i) {
    const Element::Vertex& vertex = element.vertices[i - plant * element.points()];
    return Vec2f(vertex.u, vertex.v);
  });
}

/// A curve's own UV is that of its root, as hair's is.
void addGround(Filler& fill, const Ground& ground, bool hasOwnUv) {
  const std::string prefix(kFromGround);
  fill.plant((hasOwnUv ? prefix : "") + std::string(kUv),
             [&](const Root& root) { return ground.uvAt(root.site.spot); });
  for (const Attribute& attribute : ground.now()->attributes) {
    if (attribute.name == kNormal || attribute.name == kVelocity || attribute.name == kUv) continue;
    std::visit(
        [&](const auto& values) {
          fill.plant(prefix + attribute.name,
                     [&](const Root& root) { return ground.blend(values, root.site.spot); });
        },
        attribute.values);
  }
}

bool correspond(const Anatomy& a, const Anatomy& b) {
  return a.kind == b.kind && a.points == b.points && a.vertices() == b.vertices();
}

}  // namespace

Mesh geometryOf(const Plants& plants, const std::vector<Root>& roots, const Plants* later,
                double seconds) {
  const Anatomy& anatomy = plants.anatomy;
  if (later == &plants || (later && !correspond(anatomy, later->anatomy))) later = nullptr;
  const std::vector<Root> laterRoots = later ? rootsAt(*later, plants, roots) : std::vector<Root>();
  Grown grown, next;
  if (!roots.empty()) {
    const Nursery nursery;
    Bed bed(plants, roots);
    grown = readBack(bed, plants, nursery, false);
    if (later && later->scatter != plants.scatter) bed = Bed(*later, laterRoots);
    if (later) next = readBack(bed, *later, nursery, true);
  }

  Mesh mesh;
  Filler fill(mesh, roots, anatomy.vertices());
  mesh.positions = fill.byPoint([&](size_t plant, size_t i) {
    const Vec3f& offset = grown.position(i);
    if (!std::isfinite(offset.x + offset.y + offset.z)) {
      throw fileError(
          plants.passes.back()->script->name,
          fmt::format("after it, plant {} has a position that is not a number", roots[plant].id));
    }
    return roots[plant].site.now + Vec3d(offset);
  });
  fill.point(kVelocity, [&](size_t plant, size_t i) {
    if (!later) return Vec3f(0);
    const Vec3f carried(laterRoots[plant].site.now - roots[plant].site.now);
    return (carried + (next.position(i) - grown.position(i))) / static_cast<float>(seconds);
  });
  anatomy.element ? addSkin(fill, *anatomy.element, grown) : addCurves(fill, anatomy, roots, grown);
  addGround(fill, plants.scatter->ground, anatomy.element != nullptr);
  for (size_t plant = 0; anatomy.element && plant < roots.size(); ++plant) {
    const auto base = static_cast<uint32_t>(plant * anatomy.vertices());
    for (const auto& [a, b, c] : anatomy.element->triangles())
      mesh.triangles.push_back({base + a, base + b, base + c});
  }
  return mesh;
}

}  // namespace spindrift
