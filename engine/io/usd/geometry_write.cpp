#include "engine/io/usd/geometry_write.h"

#include <Imath/ImathMatrixAlgo.h>
#include <fmt/core.h>

#include <set>

#include "engine/core/huge_pages.h"
#include "engine/geometry/curves.h"
#include "engine/geometry/particle_attributes.h"

namespace spindrift {
namespace {

/// Of particles and curves that have none of their own. USD's default is a metre.
constexpr float kDefaultWidth = 0.02F;

/// OpenUSD takes longer to compress this many indices than we take to make all else.
constexpr size_t kManyFaces = 200'000;

template <class T>
constexpr const char* kTypeName = std::is_same_v<T, float>     ? "float"
                                  : std::is_same_v<T, int32_t> ? "int"
                                  : std::is_same_v<T, Vec2f>   ? "float2"
                                                               : "float3";

/// The declaration of an attribute that has a name of its own in USD, or else nothing.
template <class T>
std::string standardName(std::string_view name, bool tubes) {
  if constexpr (std::is_same_v<T, Vec3f>) {
    if (name == kNormal) return tubes ? "normal3f[] primvars:normal" : "normal3f[] normals";
    if (name == kColor) return "color3f[] primvars:displayColor";
  }
  return std::is_same_v<T, Vec2f> && name == kUv ? "texCoord2f[] primvars:st" : "";
}

/// What the engine keeps on each point of a curve, but is the curve's as a whole.
bool isOfWholeCurves(std::string_view name) {
  return name == kCurve || name == "plant" || name == "parent" || name.starts_with("ground_");
}

class GeometryWriter {
 public:
  GeometryWriter(const UsdPrim& prim, const Mesh& mesh) : prim_(prim), mesh_(mesh) {}

  void faces() {
    prim_.spec().type = "Mesh";
    prim_.set("uniform token subdivisionScheme", "none")
        .sample("int[] faceVertexCounts", std::vector<int32_t>(mesh_.triangles.size(), 3))
        .sample("int[] faceVertexIndices", mesh_.triangles);
    if (mesh_.triangles.size() > kManyFaces) prim_.layer().writeAhead();
  }

  void curves(std::vector<size_t> starts) {
    starts_ = std::move(starts);
    std::vector<int32_t> counts;
    for (size_t i = 1; i < starts_.size(); ++i) {
      counts.push_back(static_cast<int32_t>(starts_[i] - starts_[i - 1]));
    }
    starts_.pop_back();
    prim_.spec().type = "BasisCurves";
    prim_.set("uniform token type", "linear")
        .set("uniform token basis", "bezier")
        .set("uniform token wrap", "nonperiodic")
        .sample("int[] curveVertexCounts", counts);
    widths(kWidth, 1);
  }

  void particles() {
    prim_.spec().type = "Points";
    widths(kParticleRadius, 2);
    if (const auto* ids = take<int32_t>("id")) {
      prim_.sample("int64[] ids", std::vector<int64_t>(ids->begin(), ids->end()));
    }
  }

  void points(const Vec3d& origin) {
    std::vector<Vec3f> points;
    reserveInHugePages(points, mesh_.positions.size());
    Box3d bounds;
    for (const Vec3d& position : mesh_.positions) {
      bounds.extendBy(Vec3d(points.emplace_back(position - origin)));
    }
    prim_.sample("point3f[] points", points);
    if (const auto* velocities = take<Vec3f>(kVelocity)) {
      prim_.sample("vector3f[] velocities", *velocities);
    }
    const Vec3d margin(widest_ / 2);
    writeExtent(prim_, points.empty() ? bounds : Box3d(bounds.min - margin, bounds.max + margin));
  }

  void otherAttributes(const UsdGeometryStyle& style) {
    std::set<std::string> used{"displayColor", "st", "normal", "normals", "widths"};
    for (const Attribute& attribute : mesh_.attributes) {
      if (taken_.contains(attribute.name)) continue;
      if (!style.omitted.empty() && attribute.name.starts_with(style.omitted)) continue;
      std::visit(
          [&]<class T>(const std::vector<T>& values) {
            std::string declaration = standardName<T>(attribute.name, style.tubes);
            if (declaration.empty()) {
              std::string name = usdIdentifier(attribute.name);
              while (!used.insert(name).second) name += '_';
              declaration = fmt::format("{}[] primvars:{}", kTypeName<T>, name);
            }
            primvar(declaration, values, isOfWholeCurves(attribute.name));
          },
          attribute.values);
    }
  }

 private:
  template <class T>
  const std::vector<T>* take(std::string_view name) {
    const std::vector<T>* values = mesh_.attributes.find<T>(name);
    if (values) taken_.emplace(name);
    return values;
  }

  void widths(std::string_view name, float scale) {
    std::vector<float> diameters(mesh_.positions.size(), kDefaultWidth);
    if (const auto* given = take<float>(name)) {
      std::ranges::transform(*given, diameters.begin(), [=](float x) { return scale * x; });
    }
    for (const float diameter : diameters) widest_ = std::max(widest_, diameter);
    prim_.sample("float[] widths vertex", diameters);
  }

  template <class T>
  void primvar(const std::string& declaration, const std::vector<T>& values, bool ofWholeCurves) {
    if (starts_.empty() || !ofWholeCurves) {
      prim_.sample(declaration + " vertex", values);
      return;
    }
    std::vector<T> each;
    each.reserve(starts_.size());
    for (const size_t start : starts_) each.push_back(values[start]);
    prim_.sample(declaration + " uniform", each);
  }

  const UsdPrim& prim_;
  const Mesh& mesh_;
  std::set<std::string> taken_;
  std::vector<size_t> starts_;
  float widest_ = 0;
};

}  // namespace

void writeGeometry(const UsdPrim& prim, const Mesh& mesh, const UsdGeometryStyle& style) {
  GeometryWriter writer(prim, mesh);
  if (style.isMesh || !mesh.triangles.empty()) {
    writer.faces();
  } else if (std::vector<size_t> starts = curveStarts(mesh); !starts.empty()) {
    writer.curves(std::move(starts));
  } else if (!mesh.positions.empty() || mesh.attributes.find<float>(kParticleRadius)) {
    writer.particles();
  }
  writer.points(style.origin);
  if (!mesh.positions.empty()) writer.otherAttributes(style);
}

void writeExtent(const UsdPrim& prim, const Box3d& bounds) {
  std::vector corners(2, Vec3f(0));
  for (int axis = 0; axis < 3 && !bounds.isEmpty(); ++axis) {
    float &low = corners[0][axis], &high = corners[1][axis];
    low = static_cast<float>(bounds.min[axis]), high = static_cast<float>(bounds.max[axis]);
    if (low > bounds.min[axis]) low = std::nextafter(low, -HUGE_VALF);
    if (high < bounds.max[axis]) high = std::nextafter(high, HUGE_VALF);
  }
  prim.sample("float3[] extent", corners);
}

void writeRigidMotion(const UsdPrim& prim, const Mat4d& matrix, const Vec3d& origin) {
  const Imath::Quatd turn = extractQuat(matrix).normalized();
  prim.sample("double3 xformOp:translate", matrix.translation() - origin)
      .sample("quatd xformOp:orient", std::array{turn.v.x, turn.v.y, turn.v.z, turn.r})
      .set("uniform token[] xformOpOrder",
           std::vector<std::string>{"xformOp:translate", "xformOp:orient"});
}

void writeCamera(const UsdPrim& prim, const Camera& camera, const Vec3d& origin) {
  // A full-frame gate of 36 mm. USD measures lenses in tenths of the stage's unit.
  constexpr double kGate = 0.36, kNear = 0.05;
  const auto [x, y, forward] = camera.axes();
  const Vec3d z = -forward, &p = camera.position;
  writeRigidMotion(prim, {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, p.x, p.y, p.z, 1},
                   origin);
  const double perPixel = kGate / camera.resolution.x;
  prim.sample("float focalLength", static_cast<float>(camera.focalPixels() * perPixel))
      .sample("float horizontalAperture", static_cast<float>(kGate))
      .sample("float verticalAperture", static_cast<float>(camera.resolution.y * perPixel))
      .sample("float focusDistance", static_cast<float>((camera.lookAt - p).length()))
      .sample("float2 clippingRange", Vec2f(Vec2d(kNear, camera.far)))
      .sample("custom int2 spindrift:resolution", camera.resolution);
}

}  // namespace spindrift
