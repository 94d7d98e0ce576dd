#include "engine/pipeline/crop_staging.h"

#include <set>

#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/keeping.h"
#include "engine/pipeline/meshers.h"

namespace spindrift {
namespace {

constexpr double kFullHeight = 1e6;
constexpr double kFurthestOverNearest = 20;

/// Each mesher once, however many shown nodes refine it.
Document changeMeshers(Document document, const Registry& registry,
                       const std::function<Document(Document, const std::string&)>& change) {
  std::set<std::string> meshers;
  for (const std::string& node : shownMeshes(document, registry)) {
    meshers.insert(*mesherOf(document, registry, node));
  }
  for (const std::string& mesher : meshers) document = change(std::move(document), mesher);
  return document;
}

Document withLightMeshes(const Document& document, const Registry& registry) {
  return changeMeshers(document, registry, [&](Document changed, const std::string& mesher) {
    return withLightMesh(std::move(changed), registry, mesher);
  });
}

/// Without the triangles that are inside the box by more than their own size. Those that stay
/// overlap the crop's ragged edge, so no gap shows between the two.
std::shared_ptr<const Mesh> outside(const std::shared_ptr<const Mesh>& mesh, const Box3d& box) {
  if (!box.intersects(mesh->bounds())) return mesh;
  auto rest = std::make_shared<Mesh>(*mesh);
  std::erase_if(rest->triangles, [&](const Triangle& t) {
    Box3d round;
    for (const uint32_t point : t) round.extendBy(mesh->positions[point]);
    const Vec3d margin(round.size()[round.majorAxis()]);
    return box.intersects(round.min - margin) && box.intersects(round.max + margin);
  });
  return rest;
}

}  // namespace

std::vector<std::string> shownMeshes(const Document& document, const Registry& registry) {
  std::vector<std::string> nodes;
  for (const ShownSource& source : shownSources(document, registry)) {
    if (mesherOf(document, registry, source.link.node)) nodes.push_back(source.link.node);
  }
  return nodes;
}

Document withShownCrop(Document document, const Registry& registry, const Box3d& box) {
  return changeMeshers(std::move(document), registry,
                       [&](Document changed, const std::string& mesher) {
                         return withCrop(std::move(changed), registry, mesher, box);
                       });
}

Stage withMeshedCrop(Stage preview, Evaluator& evaluator, const Request& request, const Box3d& box,
                     CropQuality quality) {
  const Registry& registry = evaluator.registry();
  const std::vector<std::string> nodes = shownMeshes(request.document, registry);
  if (nodes.empty()) throw Error("a crop is a part of a water.mesh, and none is shown");
  Document cropped = withShownCrop(request.document, registry, box);
  Observer observer = request.observer;
  if (quality == CropQuality::Coarse) {
    cropped = withLightMeshes(cropped, registry);
    observer.onWarning = nullptr;
  }
  for (StageMesh& item : preview.meshes) {
    const auto standsIn = [&](const std::string& node) {
      return item.node == node || item.node == meshedSurface(cropped, registry, node)->node;
    };
    if (std::ranges::any_of(nodes, standsIn)) item.mesh = outside(item.mesh, box);
  }
  for (const std::string& node : nodes) {
    preview.meshes.push_back(stagedWaterMesh(evaluator, {cropped, request.frame, observer}, node));
  }
  preview.seaHole = box;
  return preview;
}

std::optional<Stage> cachedPreviewStage(Evaluator& evaluator, const Request& request) {
  const Registry& registry = evaluator.registry();
  const std::vector<std::string> nodes = shownMeshes(request.document, registry);
  if (nodes.empty() || !evaluator.usesDisk()) return {};
  const Document light = withLightMeshes(request.document, registry);
  const Request asked{light, request.frame, request.observer, Keep::Previews};
  for (const std::string& node : nodes) {
    if (!evaluator.isBaked(asked, keptNode(light, registry, node))) return {};
    if (evaluator.evaluate<Mesh>(asked, {node})->triangles.size() < kLeastPreviewTriangles)
      return {};
  }
  return buildStage(evaluator, asked, Fidelity::Final);
}

Box3d cropOver(const Box2d& patch) {
  return {{patch.min.x, -kFullHeight, patch.min.y}, {patch.max.x, kFullHeight, patch.max.y}};
}

std::optional<Box3d> cropBehind(const Box2d& pixels, const Camera& camera, const Stage& stage) {
  const Vec2d eye(camera.position.x, camera.position.z);
  const auto [right, up, forward] = camera.axes();
  const Vec2d middle = Vec2d(camera.resolution) / 2;
  const double focal = camera.focalPixels();
  std::vector<Vec2d> places;
  for (const StageMesh& item : stage.meshes) {
    if (item.material != Material::Water) continue;
    for (const Vec3d& point : item.mesh->positions) {
      const Vec3d offset = point - camera.position;
      const double depth = offset.dot(forward);
      if (depth > 0 &&
          pixels.intersects(middle + Vec2d(offset.dot(right), -offset.dot(up)) * (focal / depth))) {
        places.emplace_back(point.x, point.z);
      }
    }
  }
  constexpr int kSteps = 32;
  for (int i = 0; !stage.oceans.empty() && i < square(kSteps + 1); ++i) {
    const Vec2d part = Vec2d(Vec2i(i % (kSteps + 1), i / (kSteps + 1))) / kSteps;
    const Vec3d ray = camera.rayThrough(pixels.min + pixels.size() * part);
    const double distance = -camera.position.y / ray.y;
    if (distance > 0 && distance < camera.far)
      places.push_back(eye + Vec2d(ray.x, ray.z) * distance);
  }
  if (places.empty()) return {};

  const auto rangeOf = [&](const Vec2d& p) {
    return std::hypot((p - eye).length(), camera.position.y);
  };
  const double nearest = rangeOf(*std::ranges::min_element(places, {}, rangeOf));
  Box2d patch;
  for (const Vec2d& place : places) {
    if (rangeOf(place) <= kFurthestOverNearest * nearest) patch.extendBy(place);
  }
  // Points lie a little inside the outline that they make.
  const Vec2d margin(0.02 * patch.size().length() + nearest / focal);
  return cropOver({patch.min - margin, patch.max + margin});
}

}  // namespace spindrift
