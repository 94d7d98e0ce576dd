#include "engine/inspect/specimen.h"

#include "engine/core/random.h"
#include "engine/levelset/boxes.h"
#include "engine/levelset/level_set.h"

namespace spindrift {
namespace {

/// Shares are then known to a few percent, at a small part of the cost of meshing.
constexpr size_t kVerticesPerSite = 48, kLeastSites = 96, kMostSites = 2048;

/// Most of a coarse sea is out of view.
constexpr size_t kLeastSeaSites = 768;

constexpr double kCellsRoundAFlaw = 24;

template <class T>
std::span<const T> attribute(const Mesh& mesh, std::string_view name) {
  const std::vector<T>* values = mesh.attributes.find<T>(name);
  return values ? std::span<const T>(*values) : std::span<const T>();
}

}  // namespace

Specimen::Specimen(const Mesh& made, const Origin& from, const Progress& progress)
    : mesh(made),
      origin(from),
      probe(*from.surface, from.time, progress),
      regions(blendRegions(*from.surface, from.time, progress)),
      normals(attribute<Vec3f>(made, kNormal)),
      velocities(attribute<Vec3f>(made, kVelocity)),
      cells(attribute<float>(made, kCellSize)),
      cutoffs(attribute<float>(made, kCutoff)),
      folds(attribute<float>(made, kFold)),
      sources(attribute<int32_t>(made, kSource)),
      blendWeights(attribute<float>(made, kBlendWeight)),
      runnersUp(attribute<int32_t>(made, kRunnerUp)) {
  addParts(*from.surface, {});
  chooseSites();
}

void Specimen::addParts(const Surface& surface, Part part) {
  const auto slot = static_cast<int>(parts.size());
  part.surface = &surface;
  part.scale = leastScale(probe.worldFromSlot(slot));
  if (const auto own = std::ranges::find(regions, slot, &BlendRegion::slot); own != regions.end()) {
    part.inBlend = true;
    part.lift = own->lift;
  }
  parts.push_back(part);
  for (size_t i = 0; i < surface.operands.size(); ++i) {
    Part operand = part;
    operand.parent = slot;
    operand.cuts = part.cuts != (i > 0 && part.as<Difference>());
    addParts(*surface.operands[i], operand);
  }
}

void Specimen::chooseSites() {
  for (const int32_t source : sources) ++parts[source].vertices;
  // A stride would beat against the rows of the lattice, so each vertex draws a lot.
  std::vector<uint64_t> odds;
  for (const Part& part : parts) {
    const size_t wanted = std::clamp(part.vertices / kVerticesPerSite,
                                     part.isOcean() ? kLeastSeaSites : kLeastSites, kMostSites);
    odds.push_back((uint64_t{wanted} << 32) / std::max<size_t>(part.vertices, 1));
  }
  for (uint32_t i = 0; i < sources.size(); ++i) {
    if (scramble(i) >> 32 >= odds[sources[i]]) continue;
    if (!blendWeights.empty() && blendWeights[i] > 0 && blendWeights[i] < 0.99F) continue;
    parts[sources[i]].sites.push_back(site(i));
  }
}

MeshSite Specimen::site(uint32_t vertex) const {
  return {vertex, mesh.positions[vertex], normals[vertex], cells[vertex], cutoffs[vertex]};
}

double Specimen::value(int slot, const Vec3d& p, float cutoff) const {
  return probe.value(slot, p - Vec3d(0, parts[slot].lift, 0), cutoff);
}

Vec3d Specimen::gradient(int slot, const Vec3d& p, double span) const {
  std::array<Vec3d, 6> points;
  points.fill(p - Vec3d(0, parts[slot].lift, 0));
  for (int axis = 0; axis < 3; ++axis) {
    points[axis][axis] += span / 2;
    points[axis + 3][axis] -= span / 2;
  }
  std::array<double, 6> v{};
  probe.values(slot, points, v);
  return Vec3d(v[0] - v[3], v[1] - v[4], v[2] - v[5]) / span;
}

double Specimen::voxelOf(int slot) const {
  const Part& part = parts[slot];
  if (const auto* smooth = part.as<Smooth>()) return smooth->voxelSize * part.scale;
  if (const auto* redistance = part.as<Redistance>()) return redistance->voxelSize * part.scale;
  return part.volume() ? part.volume()->voxelSize() * part.scale : 0;
}

bool Specimen::isUnder(int slot, int ancestor) const {
  while (slot > ancestor) slot = parts[slot].parent;
  return slot == ancestor;
}

bool Specimen::covers(const Vec3d& p, double margin) const {
  const MeshSettings& settings = origin.settings;
  if (settings.crop) {
    return Box3d(settings.crop->min + Vec3d(margin), settings.crop->max - Vec3d(margin))
        .intersects(p);
  }
  return !settings.camera || (p - settings.camera->position).length() < settings.camera->far;
}

std::optional<double> Specimen::pixelsPerMetre(const Vec3d& p) const {
  const std::optional<Camera>& camera = origin.settings.camera;
  if (!camera) return std::nullopt;
  const Vec3d pixel = camera->project(p);
  const Box2d picture({0, 0}, Vec2d(camera->resolution));
  if (!(pixel.z > 0) || !picture.intersects(Vec2d(pixel.x, pixel.y))) return std::nullopt;
  return camera->focalPixels() / pixel.z;
}

Flaw placedAt(Flaw flaw, const MeshSite& site, double reach) {
  const Vec3d half(std::max(reach, kCellsRoundAFlaw * site.cell));
  flaw.position = site.position;
  flaw.bounds = {site.position - half, site.position + half};
  return flaw;
}

double quantile(std::vector<double> values, double share) {
  const auto rank = static_cast<ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, values.begin() + rank);
  return values[rank];
}

}  // namespace spindrift
