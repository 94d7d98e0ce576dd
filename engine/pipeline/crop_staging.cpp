#include "engine/pipeline/crop_staging.h"

#include <set>

#include "engine/meshing/subdivision.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/keeping.h"
#include "engine/pipeline/meshers.h"

namespace spindrift {
namespace {

constexpr double kFullHeight = 1e6, kEverywhere = 1e30;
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

/// Without the triangles that are well inside the box. Those across its sides are halved toward the
/// size of the crop's cells, and overlap its ragged edge.
std::shared_ptr<const Mesh> outside(const std::shared_ptr<const Mesh>& mesh, const Box3d& box,
                                    const Mesh& crop) {
  constexpr int kMostHalvings = 3;
  if (!box.intersects(mesh->bounds())) return mesh;
  const std::vector<float>& cells = *crop.attributes.find<float>(kCellSize);
  const double longest = cells.empty() ? HUGE_VAL : 2.0 * std::ranges::max(cells);
  Mesh rest = *mesh;
  const auto isCoarse = [&](uint32_t a, uint32_t b) {
    Box3d round(rest.positions[a]);
    round.extendBy(rest.positions[b]);
    return round.size().length2() > square(longest) && box.intersects(round);
  };
  for (int halvings = 0;; ++halvings) {
    bool coarse = false;
    std::erase_if(rest.triangles, [&](const Triangle& t) {
      Box3d round;
      for (const uint32_t point : t) round.extendBy(rest.positions[point]);
      const Vec3d margin(std::min(round.size()[round.majorAxis()], longest / 2));
      if (box.intersects(round.min - margin) && box.intersects(round.max + margin)) return true;
      coarse |= isCoarse(t[0], t[1]);
      return false;
    });
    if (!coarse || halvings == kMostHalvings) return std::make_shared<Mesh>(std::move(rest));
    rest = subdivided(rest, isCoarse);
  }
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
  std::vector<StageMesh> crops;
  preview.seaHoles.push_back(box);
  for (const std::string& node : nodes) {
    const StageMesh& crop =
        crops.emplace_back(stagedWaterMesh(evaluator, {cropped, request.frame, observer}, node));
    const Link surface = *meshedSurface(cropped, registry, node);
    for (StageMesh& item : preview.meshes) {
      if (item.node != surface.node) continue;
      item.mesh = outside(item.mesh, box, *crop.mesh);
      // Shaded alike, the two show no seam.
      if (!item.ocean) item.ocean = crop.ocean, item.bandThreshold = crop.bandThreshold;
    }
    if (preview.oceans.empty() && crop.ocean &&
        !boundsOf(*evaluator.evaluate<Surface>(request, surface))) {
      // The preview of this sea is a mesh too, so the open sea only fills the gaps between them.
      preview.oceans = {crop.ocean};
      preview.seaHoles = {Box3d(Vec3d(-kEverywhere), Vec3d(kEverywhere))};
    }
  }
  preview.meshes.insert(preview.meshes.end(), crops.begin(), crops.end());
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
