#include "engine/io/usd/geometry_read.h"

#include <fmt/core.h>

#include <map>
#include <unordered_set>

#include "engine/core/error.h"
#include "engine/core/memory.h"
#include "engine/geometry/curves.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/geometry/particle_attributes.h"
#include "engine/io/usd/stencils.h"

namespace spindrift {
namespace {

using usd::Kind;

constexpr std::string_view kParentCurve = "parent";

template <class T>
std::span<const T> viewAs(const std::vector<float>& numbers) {
  return {reinterpret_cast<const T*>(numbers.data()), numbers.size() * sizeof(float) / sizeof(T)};
}

std::string_view attributeName(const usd::Primvar& primvar, Kind kind) {
  const std::string& name = primvar.name;
  if (primvar.components == 2 && (name == "st" || name == "st0" || name == "UVMap")) return kUv;
  if (name == "displayColor") return kColor;
  if (name == "normals") return kNormal;
  if (name == "velocities") return kVelocity;
  if (name == "widths") return kind == Kind::Points ? kParticleRadius : kWidth;
  return name == "ids" ? "id" : std::string_view(name);
}

/// One that has too few values is left out, as a renderer would leave it out.
void addPrimvar(Mesh& mesh, const usd::Primvar& primvar, ShapeLayout& layout, Kind kind) {
  const size_t count = primvar.integers.size() + primvar.reals.size() / primvar.components;
  const Stencil& stencil = layout.of(primvar.interpolation);
  const std::string_view name = attributeName(primvar, kind);
  if (count == 1 && !primvar.reals.empty() && stencil.needs() > 1) {
    // Files often give one width or colour for all, and forget to call it constant.
    usd::Primvar constant = primvar;
    constant.interpolation = usd::Interpolation::Constant;
    Stencil& all = layout.of(constant.interpolation);
    while (all.size() < mesh.positions.size()) all.copy(0);
    return addPrimvar(mesh, constant, layout, kind);
  }
  if (count < stencil.needs()) return;
  if (!primvar.integers.empty()) {
    mesh.attributes.set(name, stencil.choose(primvar.integers));
  } else if (primvar.components == 1) {
    std::vector<float> values = stencil.blend<float>(viewAs<float>(primvar.reals));
    if (primvar.name == "widths" && kind == Kind::Points) {
      for (float& width : values) width /= 2;
    }
    mesh.attributes.set(name, std::move(values));
  } else if (primvar.components == 2) {
    mesh.attributes.set(name, stencil.blend<Vec2f>(viewAs<Vec2f>(primvar.reals)));
  } else {
    mesh.attributes.set(name, stencil.blend<Vec3f>(viewAs<Vec3f>(primvar.reals)));
  }
}

/// The file's own ids if they tell its curves apart, and otherwise their numbers.
void identifyCurves(Mesh& mesh, const usd::Shape& shape, const Stencil& curves) {
  std::vector<int32_t> ids(shape.counts.size());
  for (size_t i = 0; i < ids.size(); ++i) ids[i] = static_cast<int32_t>(i);
  for (const char* name : {"curve", "id", "ids", "curve_id"}) {
    const auto found = std::ranges::find(shape.primvars, name, &usd::Primvar::name);
    if (found == shape.primvars.end() || found->integers.size() != ids.size()) continue;
    if (std::unordered_set(found->integers.begin(), found->integers.end()).size() == ids.size()) {
      ids = found->integers;
      break;
    }
  }
  mesh.attributes.set(kCurve, curves.choose(ids));
}

template <class T>
void edit(Mesh& mesh, std::string_view name, const auto& change) {
  const std::vector<T>* found = mesh.attributes.find<T>(name);
  if (!found) return;
  std::vector<T> values = *found;
  for (T& value : values) change(value);
  mesh.attributes.set(name, std::move(values));
}

/// A shape as it is a moment away, or as it is now if it has no such past or future.
struct Neighbour {
  const usd::Shape* shape;
  double seconds = 0;
  std::vector<Vec3d> positions;  ///< empty if its points' own motion does not count
};

class Joiner {
 public:
  Joiner(Kind kind, const ShapeMotion& motion, const Mat4d& worldFromFile)
      : kind_(kind), motion_(motion), worldFromFile_(worldFromFile) {
    for (const usd::Shape& shape : motion.before) before_.emplace(shape.path, &shape);
    for (const usd::Shape& shape : motion.after) after_.emplace(shape.path, &shape);
  }

  void add(const usd::Shape& shape, const Progress& progress) {
    ShapeLayout layout = layoutOf(shape, kind_);
    const Stencil& points = layout.of(usd::Interpolation::Vertex);
    if (points.size() == 0) return;
    Mesh own{points.blend<Vec3d>(viewAs<Vec3f>(shape.points)), std::move(layout.triangles)};
    for (const usd::Primvar& primvar : shape.primvars) {
      const bool splits = layout.welded || primvar.interpolation != usd::Interpolation::Vertex;
      if (kind_ == Kind::Mesh && primvar.name == "normals" && splits) continue;
      addPrimvar(own, primvar, layout, kind_);
    }
    if (kind_ == Kind::Curves) identifyCurves(own, shape, layout.of(usd::Interpolation::Uniform));
    hasNormals_ &= own.attributes.find<Vec3f>(kNormal) != nullptr;
    requireRoom(own, shape.placements.size());

    const bool knowsSpeed = own.attributes.find<Vec3f>(kVelocity) != nullptr;
    const Neighbour before = neighbour(shape, before_, motion_.back, knowsSpeed, points);
    const Neighbour after = neighbour(shape, after_, motion_.ahead, knowsSpeed, points);
    for (size_t copy = 0; copy < shape.placements.size(); ++copy) {
      progress.check();
      const Mat4d matrix = placement(shape, copy);
      Mesh placed = transformed(own, matrix);
      const auto scale = static_cast<float>(std::cbrt(std::abs(matrix.determinant())));
      for (const std::string_view name : {kWidth, kParticleRadius}) {
        edit<float>(placed, name, [=](float& length) { length *= scale; });
      }
      if (motion_.moves) addMotion(placed, own, before, after, copy);
      if (kind_ == Kind::Curves) keepIdsApart(placed);
      append(std::move(placed));
    }
  }

  Mesh finish() && {
    if (!hasNormals_) whole_.attributes.remove(kNormal);
    if (!hasNormals_ && kind_ == Kind::Mesh && looksSmooth(whole_)) {
      whole_.attributes.set(kNormal, smoothNormals(whole_));
    }
    return std::move(whole_);
  }

 private:
  using ByPath = std::multimap<std::string, const usd::Shape*>;

  Mat4d placement(const usd::Shape& shape, size_t copy) const {
    return matrixOf(shape.placements[copy]) * worldFromFile_;
  }

  static void requireRoom(const Mesh& own, size_t copies) {
    const double needed = 2.0 * static_cast<double>(own.bytes()) * static_cast<double>(copies);
    if (copies == 1 || needed < static_cast<double>(availableMemory())) return;
    throw Error(
        fmt::format("its {} instances would take {} as one mesh; choose a prim without them",
                    copies, formatBytes(needed)));
  }

  /// Instancers may share a prototype, so each of a path's shapes is used once, in order.
  static Neighbour neighbour(const usd::Shape& shape, ByPath& others, double seconds,
                             bool knowsSpeed, const Stencil& points) {
    const auto found = others.lower_bound(shape.path);
    if (found == others.end() || found->first != shape.path) return {&shape};
    const usd::Shape& other = *others.extract(found).mapped();
    if (other.placements.size() != shape.placements.size()) return {&shape};
    if (knowsSpeed) return {&other, seconds};
    if (other.points.size() != shape.points.size()) return {&shape};
    return {&other, seconds, points.blend<Vec3d>(viewAs<Vec3f>(other.points))};
  }

  void addMotion(Mesh& placed, const Mesh& own, const Neighbour& before, const Neighbour& after,
                 size_t copy) const {
    const auto* given = placed.attributes.find<Vec3f>(kVelocity);
    std::vector<Vec3f> velocities = given ? *given : std::vector(own.positions.size(), Vec3f(0));
    const std::vector<Vec3d>& from = before.positions.empty() ? own.positions : before.positions;
    const std::vector<Vec3d>& to = after.positions.empty() ? own.positions : after.positions;
    const Mat4d earlier = placement(*before.shape, copy), later = placement(*after.shape, copy);
    const double seconds = before.seconds + after.seconds;
    for (size_t i = 0; i < velocities.size(); ++i) {
      if (seconds > 0) velocities[i] += Vec3f((to[i] * later - from[i] * earlier) / seconds);
      velocities[i] *= static_cast<float>(motion_.rate);
    }
    placed.attributes.set(kVelocity, std::move(velocities));
  }

  /// Where two prims have the same ids, the later one's are moved past all so far.
  void keepIdsApart(Mesh& curves) {
    const auto ids = [&]() -> auto& { return *curves.attributes.find<int32_t>(kCurve); };
    if (std::ranges::any_of(ids(), [&](int32_t id) { return usedIds_.contains(id); })) {
      const int64_t shift = int64_t{highestId_} + 1 - std::ranges::min(ids());
      edit<int32_t>(curves, kCurve, [=](int32_t& id) { id = static_cast<int32_t>(id + shift); });
      edit<int32_t>(curves, kParentCurve,
                    [=](int32_t& id) { id = static_cast<int32_t>(id < 0 ? id : id + shift); });
    }
    usedIds_.insert(ids().begin(), ids().end());
    highestId_ = std::max(highestId_, std::ranges::max(ids()));
  }

  /// What a prim lacks and another has is grey if it is a colour, no parent, or else zero.
  template <class T>
  static T filler(std::string_view name) {
    if constexpr (std::is_same_v<T, Vec3f>) return Vec3f(name == kColor ? 0.6F : 0);
    return T(std::is_same_v<T, int32_t> && name == kParentCurve ? -1 : 0);
  }

  void append(Mesh part) {
    const size_t base = whole_.positions.size();
    if (base == 0) {
      whole_ = std::move(part);
      return;
    }
    const auto first = static_cast<uint32_t>(base);
    for (const auto& [a, b, c] : part.triangles) {
      whole_.triangles.push_back({first + a, first + b, first + c});
    }
    whole_.positions.insert(whole_.positions.end(), part.positions.begin(), part.positions.end());
    std::vector<Attribute>& attributes = std::get<0>(whole_.attributes.fields());
    for (const Attribute& attribute : part.attributes) {
      if (std::ranges::count(attributes, attribute.name, &Attribute::name) > 0) continue;
      std::visit(
          [&]<class T>(const std::vector<T>&) {
            attributes.push_back({attribute.name, std::vector(base, filler<T>(attribute.name))});
          },
          attribute.values);
    }
    for (Attribute& attribute : attributes) {
      std::visit(
          [&]<class T>(std::vector<T>& values) {
            if (const std::vector<T>* more = part.attributes.find<T>(attribute.name)) {
              values.insert(values.end(), more->begin(), more->end());
            }
            values.resize(whole_.positions.size(), filler<T>(attribute.name));
          },
          attribute.values);
    }
  }

  Kind kind_;
  const ShapeMotion& motion_;
  Mat4d worldFromFile_;
  ByPath before_, after_;
  Mesh whole_;
  bool hasNormals_ = true;
  std::unordered_set<int32_t> usedIds_;
  int32_t highestId_ = 0;
};

}  // namespace

Mat4d matrixOf(const usd::Matrix& numbers) {
  Mat4d matrix;
  for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = numbers[i];
  return matrix;
}

Mesh joinedShapes(const std::vector<usd::Shape>& shapes, Kind kind, const ShapeMotion& motion,
                  const Mat4d& worldFromFile, const Progress& progress) {
  Joiner joiner(kind, motion, worldFromFile);
  for (const usd::Shape& shape : shapes) {
    try {
      joiner.add(shape, progress);
    } catch (const Error& error) {
      throw Error(shape.path + ": " + error.cause());
    }
  }
  return std::move(joiner).finish();
}

}  // namespace spindrift
