#include "engine/nodes/node_list.h"

#include "engine/levelset/surface.h"
#include "engine/nodes/kinds.h"

namespace spindrift {

// Each is defined in its family's folder.
NodeType cameraNode();
NodeType cameraImageNode();
NodeType fileVolumeNode();
NodeType levelSetUnionNode();
NodeType oceanAddNode();
NodeType oceanBuoyNode();
NodeType oceanSpectrumNode();
NodeType oceanSwellNode();
NodeType propCanoeNode();
NodeType propIslandNode();
NodeType propSwimmerNode();
NodeType shapeBoxNode();
NodeType shapePlaneNode();
NodeType shapeSphereNode();
NodeType shotMergeNode();
NodeType waterLookNode();
NodeType waterMeshNode();

const Registry& builtInNodes() {
  static const Registry registry{
      .types =
          {
              oceanSpectrumNode(),
              oceanSwellNode(),
              oceanBuoyNode(),
              oceanAddNode(),
              fileVolumeNode(),
              shapeSphereNode(),
              shapeBoxNode(),
              shapePlaneNode(),
              propCanoeNode(),
              propIslandNode(),
              propSwimmerNode(),
              levelSetUnionNode(),
              waterMeshNode(),
              waterLookNode(),
              shotMergeNode(),
              cameraNode(),
              cameraImageNode(),
          },
      .conversions = {
          {kKindOf<Ocean>, kKindOf<Surface>,
           [](const Value& ocean) { return makeValue(oceanSurface(ocean.as<Ocean>())); }},
      }};
  return registry;
}

}  // namespace spindrift
