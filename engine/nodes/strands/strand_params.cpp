#include "engine/nodes/strands/strand_params.h"

namespace spindrift {

StrandSettings StrandParams::settings() const {
  return {.model = model,
          .material = {.youngsModulus = modulus * 1e6,
                       .density = density,
                       .thickness = thickness,
                       .damping = damping,
                       .drag = drag,
                       .leafDrag = leafDrag,
                       .stretch = stretch},
          .substeps = substeps,
          .fluidDensity = medium == Medium::Air ? kAirDensity : kSeaDensity,
          .friction = friction};
}

std::vector<Preset> materialPresets() {
  const auto material = [](const char* name, const char* label, double modulus, double density,
                           double thickness, double damping, double drag) {
    return Preset{name,
                  label,
                  {{"modulus", modulus},
                   {"density", density},
                   {"thickness", thickness},
                   {"damping", damping},
                   {"drag", drag}}};
  };
  return {material("hardwood", "Hardwood", 9000, 950, 1, 0.08, 1.2),
          material("softwood", "Softwood", 7000, 700, 1, 0.08, 1.2),
          material("sapling", "Sapling or shrub", 3000, 850, 1, 0.1, 1.2),
          material("reed", "Reed", 5000, 400, 1, 0.1, 1.2),
          material("grass", "Grass blade", 1000, 700, 0.2, 0.3, 1.5),
          material("seagrass", "Seagrass", 600, 800, 0.06, 0.3, 1.95),
          material("kelp", "Kelp", 20, 950, 0.15, 0.3, 1.5)};
}

Obstacle sweepOf(const std::vector<std::shared_ptr<const Mesh>>& from,
                 const std::vector<std::shared_ptr<const Mesh>>& to, bool isGround) {
  std::vector<Obstacle::Part> parts;
  for (size_t i = 0; i < to.size(); ++i) {
    if (to[i]) parts.push_back({i < from.size() ? from[i] : nullptr, to[i], isGround});
  }
  return Obstacle(parts);
}

}  // namespace spindrift
