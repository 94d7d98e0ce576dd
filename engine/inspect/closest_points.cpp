#include "engine/inspect/closest_points.h"

#include <embree3/rtcore.h>

#include <limits>
#include <memory>

#include "engine/core/error.h"
#include "engine/core/parallel.h"
#include "engine/geometry/mesh_measures.h"

namespace spindrift {
namespace {

constexpr size_t kGrain = 2048;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

double squaredDistanceToSegment(const Vec3d& from, const Vec3d& to) {
  const Vec3d along = to - from;
  const double t = -from.dot(along) / std::max(along.length2(), 1e-300);
  return (from + along * std::clamp(t, 0.0, 1.0)).length2();
}

/// From the origin to a triangle.
double signedDistanceTo(const Vec3d& a, const Vec3d& b, const Vec3d& c) {
  const Vec3d normal = (b - a).cross(c - a);
  const double height = -a.dot(normal);
  const bool over =
      a.cross(b).dot(normal) > 0 && b.cross(c).dot(normal) > 0 && c.cross(a).dot(normal) > 0;
  if (over) return height / normal.length();
  const double squared = std::min({squaredDistanceToSegment(a, b), squaredDistanceToSegment(b, c),
                                   squaredDistanceToSegment(c, a)});
  return std::copysign(std::sqrt(squared), height);
}

struct Search {
  std::span<const Mesh* const> meshes;
  Vec3d point;
  double slack;  ///< the most by which floats have moved things
  double distance = kInfinity;
};

/// Embree's tree is of floats, and only finds candidates: they are measured in doubles.
bool tryFace(RTCPointQueryFunctionArguments* arguments) {
  Search& search = *static_cast<Search*>(arguments->userPtr);
  const Mesh& mesh = *search.meshes[arguments->geomID];
  const auto corner = [&](int i) {
    return mesh.positions[mesh.triangles[arguments->primID][i]] - search.point;
  };
  const double distance = signedDistanceTo(corner(0), corner(1), corner(2));
  if (!(std::abs(distance) < std::abs(search.distance))) return false;
  search.distance = distance;
  arguments->query->radius = static_cast<float>(std::abs(distance) + search.slack);
  return true;
}

class FaceTree {
 public:
  FaceTree(std::span<const Mesh* const> meshes, const Vec3d& origin, const Progress& progress)
      : meshes_(meshes), origin_(origin) {
    if (!device_) throw Error("Embree, which measures distances, cannot run on this processor");
    scene_.reset(rtcNewScene(device_.get()));
    rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_LOW);
    rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_COMPACT);
    for (unsigned id = 0; id < meshes.size(); ++id) add(*meshes[id], id);
    progress.check();
    rtcCommitScene(scene_.get());
    requireRoom();
  }

  double signedDistanceFrom(const Vec3d& point) const {
    const Vec3f local = point - origin_;
    if (!std::isfinite(local.length2())) return kInfinity;
    constexpr double kRounding = 4 * std::numeric_limits<float>::epsilon();
    Search search{meshes_, point, kRounding * local.length()};
    RTCPointQuery query{local.x, local.y, local.z, 0, static_cast<float>(kInfinity)};
    RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    rtcPointQuery(scene_.get(), &query, &context, tryFace, &search);
    return search.distance;
  }

 private:
  void requireRoom() const {
    if (rtcGetDeviceError(device_.get()) == RTC_ERROR_NONE) return;
    throw Error("there is not enough memory to measure the distance to a mesh");
  }

  void add(const Mesh& mesh, unsigned id) {
    if (mesh.triangles.empty()) return;
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcAttachGeometryByID(scene_.get(), geometry, id);
    rtcReleaseGeometry(geometry);
    auto* points = static_cast<Vec3f*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                                               RTC_FORMAT_FLOAT3, sizeof(Vec3f),
                                                               mesh.positions.size()));
    requireRoom();
    for (const Vec3d& position : mesh.positions) *points++ = position - origin_;
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               mesh.triangles.data(), 0, sizeof(Triangle), mesh.triangles.size());
    rtcCommitGeometry(geometry);
  }

  std::span<const Mesh* const> meshes_;
  Vec3d origin_;
  std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_{rtcNewDevice(nullptr),
                                                            rtcReleaseDevice};
  std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_{nullptr, rtcReleaseScene};
};

/// Where most points are, which on a sea is near its camera.
Vec3d medianOf(std::span<const Vec3d> points) {
  constexpr size_t kSamples = 1024;
  Vec3d median(0, 0, 0);
  for (const int axis : {0, 1, 2}) {
    std::vector<double> values;
    for (size_t i = 0; i < points.size(); i += points.size() / kSamples + 1) {
      if (std::isfinite(points[i][axis])) values.push_back(points[i][axis]);
    }
    std::ranges::sort(values);
    if (!values.empty()) median[axis] = values[values.size() / 2];
  }
  return median;
}

}  // namespace

std::vector<float> signedDistances(std::span<const Vec3d> points,
                                   std::span<const Mesh* const> meshes, const Progress& progress) {
  const FaceTree tree(meshes, medianOf(points), progress);
  std::vector<float> distances(points.size());
  const auto measure = [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) distances[i] = tree.signedDistanceFrom(points[i]);
  };
  parallelRuns(points.size(), kGrain, measure, progress);
  return distances;
}

}  // namespace spindrift
