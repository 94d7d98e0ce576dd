#include "engine/pipeline/ground_picking.h"

#include <set>

#include "engine/geometry/mesh_measures.h"
#include "engine/splash/attributes.h"
#include "engine/vegetation/plants.h"

namespace spindrift {
namespace {

constexpr size_t kMostDots = 6000, kMostTiles = 128;

std::vector<const Ground*> groundsOf(const Stage& stage) {
  std::vector<const Ground*> grounds;
  std::set<const Mesh*> seen;
  for (const StagePlants& staged : stage.plants) {
    const Ground& ground = staged.plants->scatter->ground;
    if (seen.insert(ground.now().get()).second) grounds.push_back(&ground);
  }
  return grounds;
}

Vec3d faceNormal(const Mesh& mesh, uint32_t triangle) {
  return areaNormal(mesh, mesh.triangles[triangle]).normalized();
}

/// Tiles of one size that hold all of the mask, as small as keeps them few.
std::vector<GroundTile> tilesOf(const Ground& ground, const GroundMask& mask) {
  std::vector<GroundTile> tiles(1);
  while (!tiles.empty() && tiles.size() < kMostTiles &&
         tiles.front().level < GroundTile::kDeepest - 8) {
    std::vector<GroundTile> halves;
    for (const GroundTile& tile : tiles) {
      std::ranges::copy_if(tile.halves(0), std::back_inserter(halves), [&](const GroundTile& half) {
        return mask.most(ground.restBounds(half)) > 0;
      });
    }
    tiles = std::move(halves);
  }
  return tiles;
}

}  // namespace

std::optional<GroundPoint> groundAlong(const Stage& stage, const Ray& ray) {
  std::optional<GroundPoint> first;
  double nearest = HUGE_VAL;
  const auto meet = [&](const Mesh& now, const Mesh& rest) {
    const std::optional<RayHit> hit = firstHit(now, ray);
    if (!hit || hit->distance >= nearest) return;
    nearest = hit->distance;
    const MeshSpot spot = MeshSpot::under(now, hit->triangle, ray.at(nearest));
    first = {{spot, spot.on(rest), spot.on(now)}, faceNormal(now, hit->triangle)};
  };
  for (const Ground* ground : groundsOf(stage)) meet(*ground->now(), *ground->rest());
  for (const StageMesh& item : stage.meshes) {
    // A character that is to be painted carries its rest pose.
    if (const auto* rests = item.mesh->attributes.find<Vec3f>(kRestPosition)) {
      meet(*item.mesh, {{rests->begin(), rests->end()}, item.mesh->triangles});
    } else if (stage.plants.empty() && item.material == Material::Clay) {
      meet(*item.mesh, *item.mesh);
    }
  }
  return first;
}

std::vector<GroundPoint> stipple(const Stage& stage, const GroundMask& mask,
                                 const Progress& progress) {
  std::vector<GroundPoint> dots;
  const std::vector<const Ground*> grounds = groundsOf(stage);
  for (const Ground* ground : grounds) {
    const std::vector<GroundTile> tiles = tilesOf(*ground, mask);
    for (const GroundTile& tile : tiles) {
      progress.check();
      std::vector<Site> sites(kMostDots / grounds.size() / tiles.size() + 1);
      for (size_t n = 0; n < sites.size(); ++n) sites[n] = ground->siteAt(placeOf(0, tile.id(n)));
      std::vector<float> values(sites.size());
      mask.sample(*ground, sites, values);
      for (size_t n = 0; n < sites.size(); ++n) {
        if (values[n] > 0)
          dots.push_back({sites[n], faceNormal(*ground->now(), sites[n].spot.triangle), values[n]});
      }
    }
  }
  return dots;
}

std::vector<GroundPoint> stipple(const Mesh& points) {
  const auto* brushed = points.attributes.find<float>(kBrushed);
  const auto* normals = points.attributes.find<Vec3f>(kNormal);
  std::vector<GroundPoint> dots;
  for (size_t i = 0; brushed && normals && i < brushed->size();
       i += brushed->size() / (4 * kMostDots) + 1) {
    if ((*brushed)[i] > 0)
      dots.push_back({{.now = points.positions[i]}, (*normals)[i], (*brushed)[i]});
  }
  return dots;
}

}  // namespace spindrift
