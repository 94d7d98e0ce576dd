#include "engine/pipeline/handiwork.h"

#include "engine/nodes/provenance.h"
#include "engine/pipeline/shown_water.h"

namespace spindrift {
namespace {

enum class Part : uint8_t { None, BlendZone, All };

/// What part the nodes have in the points of each slot.
std::vector<Part> partsBySlot(std::span<const std::string> nodes, const Document& document,
                              const Registry& registry, const Link& surface) {
  const std::vector<std::string> slots = slotNodes(document, registry, surface);
  std::vector<Part> parts(slots.size());
  for (const std::string& node : nodes) {
    const bool hasSlot = std::ranges::find(slots, node) != slots.end();
    for (size_t slot = 0; slot < slots.size(); ++slot) {
      if (hasSlot ? slots[slot] != node : !dependsOn(document, slots[slot], node)) continue;
      const size_t count = slotNodes(document, registry, {slots[slot]}).size();
      // A node with no slot, such as one of an ocean's terms, shapes the leaves that it feeds.
      if (!hasSlot && count > 1) continue;
      const Part part =
          document.at(slots[slot]).type == "water.blend" ? Part::BlendZone : Part::All;
      for (Part& each : std::span(parts).subspan(slot, count)) each = std::max(each, part);
    }
  }
  return parts;
}

std::vector<float> sharesOf(const Mesh& mesh, const std::vector<Part>& parts) {
  std::vector<float> shares(mesh.positions.size());
  const auto* sources = mesh.attributes.find<int32_t>(kSource);
  const auto* runnersUp = mesh.attributes.find<int32_t>(kRunnerUp);
  const auto* weights = mesh.attributes.find<float>(kBlendWeight);
  const auto partOf = [&](const std::vector<int32_t>* slots, size_t i) {
    return slots && static_cast<size_t>((*slots)[i]) < parts.size() ? parts[(*slots)[i]]
                                                                    : Part::None;
  };
  for (size_t i = 0; i < shares.size(); ++i) {
    const float lesser = weights ? std::min((*weights)[i], 1 - (*weights)[i]) : 0;
    const Part first = partOf(sources, i), second = partOf(runnersUp, i);
    shares[i] = (first == Part::All ? 1 - lesser : 0) + (second == Part::All ? lesser : 0);
    // The weight starts from 0 as a square does, so a small one is already well inside the zone.
    if (first == Part::BlendZone) shares[i] = std::min(std::sqrt(std::max(lesser, 0.0F)) * 5, 1.0F);
  }
  return shares;
}

/// The faces that have any share.
Coat coatOf(const Mesh& mesh, const std::vector<float>& shares) {
  constexpr uint32_t kUnused = ~0U;
  Mesh part;
  std::vector<Vec3f> values;
  std::vector<uint32_t> renumbered(shares.size(), kUnused);
  for (Triangle face : mesh.triangles) {
    if (shares[face[0]] + shares[face[1]] + shares[face[2]] == 0) continue;
    for (uint32_t& point : face) {
      if (renumbered[point] == kUnused) {
        renumbered[point] = values.size();
        part.positions.push_back(mesh.positions[point]);
        values.emplace_back(shares[point], 0, 0);
      }
      point = renumbered[point];
    }
    part.triangles.push_back(face);
  }
  return {std::make_shared<Mesh>(std::move(part)), Ink::Scale,
          std::make_shared<std::vector<Vec3f>>(std::move(values))};
}

}  // namespace

std::vector<Coat> handiworkOf(std::span<const std::string> nodes, const Stage& stage,
                              const Document& document, const Registry& registry,
                              const Progress& progress) {
  std::vector<std::pair<const Mesh*, std::vector<float>>> made;
  bool madeAll = stage.oceans.empty();
  for (const StageMesh& item : stage.meshes) {
    if (item.material != Material::Water || !document.find(item.node)) continue;
    const auto surface = surfaceBehind(document, registry, item.node);
    if (!surface) continue;
    progress.check();
    auto shares = sharesOf(*item.mesh, partsBySlot(nodes, document, registry, *surface));
    madeAll = madeAll && std::ranges::all_of(shares, [](float share) { return share > 0.999F; });
    made.emplace_back(item.mesh.get(), std::move(shares));
  }
  std::vector<Coat> coats;
  for (size_t i = 0; i < made.size() && !madeAll; ++i) {
    progress.check();
    Coat coat = coatOf(*made[i].first, made[i].second);
    if (!coat.mesh->triangles.empty()) coats.push_back(std::move(coat));
  }
  return coats;
}

}  // namespace spindrift
