#include "engine/graph/declare.h"
#include "engine/nodes/shots/merged_shot.h"

namespace spindrift {

NodeType shotMergeNode() {
  return Declare<MergedShot>(
             "shot.merge",
             "Gathers water, meshes, plants and a look, so that one display flag shows "
             "the sea with its boat and its island.")
      .input("surfaces", &MergedShot::surfaces,
             {.help = "Oceans and other surfaces, drawn as water.", .optional = true})
      .input("forests", &MergedShot::forests, {.help = "Dressed trees.", .optional = true})
      .input(
          "meshes", &MergedShot::meshes,
          {.help =
               "Props, ground and single trees, drawn solid, and any water.mesh, drawn as water.",
           .optional = true})
      .input("look", &MergedShot::look,
             {.help = "By default the scene's first water.look.", .optional = true})
      .input("plants", &MergedShot::plants, {.help = "Vegetation and debris.", .optional = true})
      .output<MergedShot>("shot")
      .compute([](const MergedShot& shot, const Context&) { return Outputs{makeValue(shot)}; });
}

}  // namespace spindrift
