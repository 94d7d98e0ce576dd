#include "engine/vegetation/ground_mask.h"

#include <fmt/core.h>

#include <mutex>

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/geometry/curves.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/levelset/mesh_queries.h"

namespace spindrift {
namespace {

/// A raster's greatest value in each square of samples, found when first asked for.
class Peaks {
 public:
  explicit Peaks(std::shared_ptr<const Mask> mask) : mask_(std::move(mask)) {}

  float most(const Box3d& box) {
    std::call_once(once_, [this] { find(); });
    Box2d grid;
    for (const double x : {box.min.x, box.max.x}) {
      for (const double z : {box.min.z, box.max.z})
        grid.extendBy(mask_->frame.gridFromWorld({x, z}));
    }
    const auto block = [&](double at, int axis) {
      return static_cast<int>(std::clamp(at, 0.0, mask_->frame.size[axis] - 1.0)) / kSide;
    };
    float peak = 0;
    for (int j = block(grid.min.y, 1); j <= block(grid.max.y + 1, 1); ++j) {
      for (int i = block(grid.min.x, 0); i <= block(grid.max.x + 1, 0); ++i) {
        peak = std::max(peak, peaks_[blocks_.index(i, j)]);
      }
    }
    return std::min(peak, 1.F);
  }

 private:
  static constexpr int kSide = 8;

  void find() {
    const RasterFrame& frame = mask_->frame;
    blocks_.size = frame.size / kSide + Vec2i(1);
    peaks_.resize(blocks_.count());
    for (int j = 0; j < frame.size.y; ++j) {
      for (int i = 0; i < frame.size.x; ++i) {
        float& peak = peaks_[blocks_.index(i / kSide, j / kSide)];
        peak = std::max(peak, mask_->values[frame.index(i, j)]);
      }
    }
  }

  std::shared_ptr<const Mask> mask_;
  std::once_flag once_;
  RasterFrame blocks_;
  std::vector<float> peaks_;
};

struct Wall {
  explicit Wall(std::shared_ptr<const Mesh> shape) : mesh(std::move(shape)) {}

  std::shared_ptr<const Mesh> mesh;
  MeshQueries queries{*mesh};
  Box3d solid = volumeIfClosed(*mesh) ? mesh->bounds() : Box3d();

  double distance(const Vec3d& point, double limit) const {
    if (solid.intersects(point) && std::abs(queries.winding(point)) > 0.5) return 0;
    const auto foot = queries.nearest(point, limit);
    return foot ? foot->distance : limit;
  }
};

template <class T>
double partOf(const T& value, int part) {
  if constexpr (std::is_arithmetic_v<T>) {
    return value;
  } else {
    constexpr int kParts = T::dimensions();
    return part < 0 ? value.dot(T(1)) / kParts : part < kParts ? value[part] : 0;
  }
}

std::function<double(const Site&)> readerOf(const Ground& ground, std::string_view name) {
  int part = -1;
  if (name.size() > 2 && name[name.size() - 2] == '.') {
    const size_t letter = std::string_view("xyzrgbuvw").find(name.back());
    if (letter != std::string_view::npos)
      part = static_cast<int>(letter % 3), name.remove_suffix(2);
  }
  std::vector<std::string> names{std::string(kUv), "height", "slope"};
  for (const Attribute& attribute : ground.now()->attributes) {
    if (attribute.name != kUv) names.push_back(attribute.name);
    if (attribute.name != name) continue;
    return std::visit(
        [&ground, part](const auto& values) -> std::function<double(const Site&)> {
          return [&, part](const Site& at) { return partOf(ground.blend(values, at.spot), part); };
        },
        attribute.values);
  }
  if (name == kUv) return [&, part](const Site& at) { return partOf(ground.uvAt(at.spot), part); };
  if (name == "height") return [](const Site& at) { return at.rest.y; };
  if (name == "slope") {
    return [&](const Site& at) {
      return degrees(std::acos(std::clamp(ground.normalAt(at.spot).y, -1.0, 1.0)));
    };
  }
  throw Error(fmt::format("a mask reads the attribute '{}', which the ground lacks; {}", name,
                          suggest(name, names)));
}

}  // namespace

std::vector<float> valuesOf(const SharedGroundMask& mask, const Ground& ground,
                            std::span<const Site> sites) {
  std::vector<float> values(sites.size(), 1);
  if (mask) mask->sample(ground, sites, values);
  return values;
}

GroundMask projectedMask(const std::shared_ptr<const Mask>& mask) {
  return {[mask](const Ground&, std::span<const Site> sites, std::span<float> values) {
            for (size_t i = 0; i < sites.size(); ++i) {
              values[i] = std::clamp(mask->at({sites[i].rest.x, sites[i].rest.z}), 0.F, 1.F);
            }
          },
          [peaks = std::make_shared<Peaks>(mask)](const Box3d& box) { return peaks->most(box); },
          mask.get()};
}

GroundMask nearnessMask(const std::vector<std::shared_ptr<const Mesh>>& meshes, double near,
                        double far) {
  std::vector<std::shared_ptr<const Wall>> walls;
  for (const auto& mesh : meshes) {
    if (!mesh->triangles.empty()) walls.push_back(std::make_shared<Wall>(mesh));
  }
  return {[walls, near, far = std::max(far, near + 1e-6)](
              const Ground&, std::span<const Site> sites, std::span<float> values) {
    for (size_t i = 0; i < sites.size(); ++i) {
      double distance = far;
      for (const auto& wall : walls) distance = wall->distance(sites[i].now, distance);
      values[i] = static_cast<float>(1 - smoothstep(near, far, distance));
    }
  }};
}

GroundMask attributeMask(const std::string& name, double from, double to) {
  return {[=](const Ground& ground, std::span<const Site> sites, std::span<float> values) {
    const auto read = readerOf(ground, name);
    for (size_t i = 0; i < sites.size(); ++i) {
      const double value = read(sites[i]);
      const double share = from == to ? (value >= to ? 1 : 0) : (value - from) / (to - from);
      values[i] = share > 0 ? static_cast<float>(std::min(share, 1.0)) : 0;
    }
  }};
}

GroundMask finishedMask(GroundMask mask, bool invert, const SharedGroundMask& within) {
  return {[=](const Ground& ground, std::span<const Site> sites, std::span<float> values) {
            mask.sample(ground, sites, values);
            const std::vector<float> limits = valuesOf(within, ground, sites);
            for (size_t i = 0; i < sites.size(); ++i) {
              values[i] = (invert ? 1 - values[i] : values[i]) * limits[i];
            }
          },
          [most = std::move(mask.most), invert, within](const Box3d& box) {
            return (invert ? 1 : most(box)) * (within ? within->most(box) : 1);
          }};
}

}  // namespace spindrift
