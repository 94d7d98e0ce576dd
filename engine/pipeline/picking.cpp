#include "engine/pipeline/picking.h"

#include <fmt/core.h>

#include <array>

#include "engine/levelset/probe.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/shown_water.h"
#include "engine/render/diagram/diagram.h"

namespace spindrift {
namespace {

/// Steps along a ray grow with their distance, each by a few pixels' worth.
constexpr double kStepGrowth = 1.004, kNearestStep = 0.05, kFurthestStep = 100'000;

void addDepths(const Surface& surface, int depth, std::vector<int>& depths) {
  depths.push_back(depth);
  for (const auto& operand : surface.operands) addDepths(*operand, depth + 1, depths);
}

/// Where a ray first passes through a surface, if that is nearer than `limit`.
std::optional<double> firstCrossing(const SurfaceProbe& probe, const Ray& ray, double limit) {
  constexpr size_t kBatch = 128;
  std::array<Vec3d, kBatch> points;
  std::array<double, kBatch> distances, values;
  // The two steps that the first crossing lies between.
  const auto bracket = [&](double from, double to) -> std::optional<Vec2d> {
    for (size_t i = 0; i < kBatch; ++i) {
      distances[i] = from * std::pow(to / from, i / (kBatch - 1.0));
      points[i] = ray.at(distances[i]);
    }
    probe.values(0, points, values);
    for (size_t i = 1; i < kBatch; ++i) {
      if ((values[i] < 0) != (values[0] < 0)) return Vec2d(distances[i - 1], distances[i]);
    }
    return std::nullopt;
  };
  const double growth = std::pow(kStepGrowth, kBatch - 1);
  const double batches = std::log(std::min(limit, kFurthestStep) / kNearestStep) / std::log(growth);
  for (int batch = 0; batch < batches; ++batch) {
    const double from = kNearestStep * std::pow(growth, batch);
    auto ends = bracket(from, from * growth);
    if (!ends) continue;
    for (int pass = 0; pass < 2; ++pass) ends = bracket(ends->x, ends->y).value_or(*ends);
    return ends->x < limit ? std::optional(ends->x) : std::nullopt;
  }
  return std::nullopt;
}

/// How far a ray goes before it reaches what a section has not cut away.
double distanceToSection(const Stage& stage, const Ray& ray) {
  if (!stage.diagram || !stage.diagram->section) return 0;
  const auto& [axis, box] = *stage.diagram->section;
  const double distance = (box.min[axis] - ray.origin[axis]) / ray.direction[axis];
  return distance >= 0 ? distance * (1 - 1e-9) : std::numeric_limits<double>::infinity();
}

std::string textOf(float value) { return fmt::format("{:.4g}", value); }
std::string textOf(int32_t value) { return std::to_string(value); }
std::string textOf(const Vec2f& v) { return fmt::format("{:.3f}, {:.3f}", v.x, v.y); }
std::string textOf(const Vec3f& v) { return fmt::format("{:.3f}, {:.3f}, {:.3f}", v.x, v.y, v.z); }

/// Slots are given as their nodes' names.
std::string textAt(const Attribute& attribute, uint32_t point, std::span<const std::string> nodes) {
  const auto* slots = std::get_if<std::vector<int32_t>>(&attribute.values);
  if (slots && !nodes.empty() && (attribute.name == kSource || attribute.name == kRunnerUp)) {
    const int32_t slot = (*slots)[point];
    return slot >= 0 && slot < std::ssize(nodes) ? nodes[slot] : "none";
  }
  return std::visit([&](const auto& values) { return textOf(values[point]); }, attribute.values);
}

}  // namespace

/// A shown node's surface.
struct Picker::Water {
  std::string node;
  SurfaceProbe probe;
  std::vector<std::string> nodes;  ///< by slot
  std::vector<int> depths;
  bool drawnFromField;  ///< as an ocean is, with no mesh
};

Picker::Picker(Evaluator& evaluator, const Request& request, std::shared_ptr<const Stage> stage)
    : stage_(std::move(stage)) {
  const Document& document = request.document;
  const Registry& registry = evaluator.registry();
  const auto add = [&](const std::string& node, bool mayBeUnmeshed) {
    const auto link = document.find(node) ? surfaceBehind(document, registry, node) : std::nullopt;
    if (!link || std::ranges::count(waters_, node, &Water::node) > 0) return;
    const auto surface = evaluator.evaluate<Surface>(request, *link);
    waters_.push_back({node,
                       SurfaceProbe(*surface, request.time(), Progress({request.observer.stop})),
                       slotNodes(document, registry, *link),
                       {},
                       mayBeUnmeshed && !boundsOf(*surface)});
    addDepths(*surface, 0, waters_.back().depths);
  };
  if (!stage_->oceans.empty()) {
    for (const ShownSource& source : shownGeometry(document, registry)) add(source.link.node, true);
  }
  for (const StageMesh& item : stage_->meshes) add(item.node, false);
}

Picker::~Picker() = default;

std::optional<Pick> Picker::pick(const Ray& ray) const {
  double distance = std::numeric_limits<double>::infinity();
  const Mesh* mesh = nullptr;
  uint32_t point = 0;
  Pick pick;
  for (const StageMesh& item : stage_->meshes) {
    const auto hit = firstHit(*item.mesh, ray, distanceToSection(*stage_, ray));
    if (!hit || hit->distance >= distance) continue;
    std::tie(distance, point, mesh, pick.node) =
        std::tuple(hit->distance, hit->point, item.mesh.get(), item.node);
  }
  for (const Water& water : waters_) {
    // A mesh that stands for part of this surface is within a hair of it, and knows more.
    constexpr double kHair = 0.998;
    const auto hit =
        water.drawnFromField ? firstCrossing(water.probe, ray, kHair * distance) : std::nullopt;
    const auto holdsHit = [&](const Box3d& hole) { return hole.intersects(ray.at(*hit)); };
    const bool inCrop = hit && mesh && std::ranges::any_of(stage_->seaHoles, holdsHit);
    if (hit && !inCrop) std::tie(distance, mesh, pick.node) = std::tuple(*hit, nullptr, water.node);
  }
  if (!std::isfinite(distance)) return std::nullopt;
  pick.position = ray.at(distance);

  const auto water = std::ranges::find(waters_, pick.node, &Water::node);
  std::span<const std::string> nodes;
  if (water != waters_.end()) {
    nodes = water->nodes;
    const auto* cutoffs = mesh ? mesh->attributes.find<float>(kCutoff) : nullptr;
    for (const auto& [slot, value, share] :
         water->probe.explain(pick.position, cutoffs ? (*cutoffs)[point] : 0)) {
      pick.readings.push_back({water->nodes.at(slot), water->depths.at(slot), value, share});
    }
  }
  if (!mesh) return pick;
  for (const Attribute& attribute : mesh->attributes) {
    pick.attributes.emplace_back(attribute.name, textAt(attribute, point, nodes));
  }
  return pick;
}

}  // namespace spindrift
