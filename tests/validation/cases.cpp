#include "tests/validation/cases.h"

namespace spindrift::validation {

std::vector<Case> cases() {
  const auto region = [](const std::string& node) {
    return Case{"region_" + node,
                std::bind_front(regionInSwell, node),
                {{node + ".voxel_size=0.4", node + ".size=[20,5,12]", "mesh.cell_pixels=4"}, 0.25}};
  };
  return {
      {"dam_break", damBreak, {{"tank.voxel_size=0.0625"}}},
      {"spheric", spheric, {{"tank.voxel_size=0.05"}, 0.4}, true},
      {"solitary_wave",
       solitaryWave,
       {{"tank.voxel_size=0.1", "tank.size=[46,1.8,0.2]", "tank.center=[-7.5,-0.1,0]"}, 0.85}},
      {"sloshing", sloshing, {{}, 0.5}},
      {"shaken", std::bind_front(volumeKept, "shaken"), {{"tank.voxel_size=0.0625"}, 0.4}},
      {"sieve", std::bind_front(volumeKept, "sieve"), {{"tank.voxel_size=0.05"}, 0.3}},
      {"still_water", stillWater, {{"tank.voxel_size=0.08"}, 0.2}},
      {"floating_box", floatingBox, {{"tank.voxel_size=0.06666"}, 0.5}},
      {"kramer_sphere", kramerSphere, {{"tank.voxel_size=0.0375", "tank.size=[1.5,0.9,1.5]"}, 0.7}},
      {"thin_wall", thinWall, {{"tank.size=[6,2,0.2]"}}},
      region("still"),
      region("moving"),
      {"wave_leaving",
       waveLeaving,
       {{"short.voxel_size=0.25", "long.voxel_size=0.25", "long.size=[48,4.5,0.5]"}, 0.75}},
      {"frame_rates", frameRates, {{"tank.voxel_size=0.0625"}}},
  };
}

}  // namespace spindrift::validation
