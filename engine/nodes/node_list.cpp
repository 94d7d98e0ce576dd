#include "engine/nodes/node_list.h"

#include "engine/graph/playback.h"
#include "engine/levelset/surface.h"
#include "engine/meshing/packing.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/liquids/liquid_kinds.h"
#include "engine/nodes/particles/particle_kinds.h"
#include "engine/nodes/retimings.h"
#include "engine/vegetation/ground_mask.h"

namespace spindrift {

// Each is defined in its family's folder.
NodeType bodyFloatNode();
NodeType cameraImageNode();
NodeType cameraNode();
NodeType fileCameraNode();
NodeType fileMeshNode();
NodeType fileParticlesNode();
NodeType fileVolumeNode();
NodeType levelSetFromMeshNode();
NodeType levelSetIntersectNode();
NodeType levelSetOffsetNode();
NodeType levelSetRedistanceNode();
NodeType levelSetSmoothNode();
NodeType levelSetSubtractNode();
NodeType levelSetTransformNode();
NodeType levelSetUnionNode();
NodeType liquidBodyNode();
NodeType liquidForceNode();
NodeType liquidGuideNode();
NodeType liquidRegionNode();
NodeType liquidSourceNode();
NodeType liquidSplashNode();
NodeType liquidTankNode();
NodeType liquidWhitewaterNode();
NodeType maskCombineNode();
NodeType maskDepthNode();
NodeType maskDistanceNode();
NodeType maskImageNode();
NodeType maskNoiseNode();
NodeType maskPaintNode();
NodeType maskShapeNode();
NodeType meshBlurNode();
NodeType meshMeniscusNode();
NodeType meshSmoothNode();
NodeType mossAttributeNode();
NodeType mossBendNode();
NodeType mossClumpNode();
NodeType mossColorNode();
NodeType mossCullNode();
NodeType mossCurrentNode();
NodeType mossDistanceNode();
NodeType mossKeepAliveNode();
NodeType mossModifyNode();
NodeType mossPaintNode();
NodeType mossScatterNode();
NodeType mossSeaWindNode();
NodeType mossTrimNode();
NodeType mossVaryNode();
NodeType oceanAddNode();
NodeType oceanBandsNode();
NodeType oceanBuoyNode();
NodeType oceanCalmNode();
NodeType oceanCurrentNode();
NodeType oceanCutNode();
NodeType oceanHeroNode();
NodeType oceanLoopNode();
NodeType oceanMixNode();
NodeType oceanRetimeNode();
NodeType oceanShoalNode();
NodeType oceanSpectrumNode();
NodeType oceanSwellNode();
NodeType oceanTransformNode();
NodeType oceanWakeNode();
NodeType outputExportNode();
NodeType outputFlipbookNode();
NodeType particlesSurfaceNode();
NodeType propCanoeNode();
NodeType propIslandNode();
NodeType propSwimmerNode();
NodeType referenceNode();
NodeType shapeBoxNode();
NodeType shapePlaneNode();
NodeType shapeSphereNode();
NodeType shapeTubeNode();
NodeType shotMergeNode();
NodeType splashEmitNode();
NodeType splashPaintNode();
NodeType splashPointsNode();
NodeType transformNode();
NodeType waterBlendNode();
NodeType waterDetailNode();
NodeType waterLookNode();
NodeType waterMapsNode();
NodeType waterMeshNode();

const Registry& builtInNodes() {
  static const Registry registry{
      .types =
          {
              oceanSpectrumNode(),    oceanSwellNode(),         oceanBuoyNode(),
              oceanAddNode(),         oceanHeroNode(),          oceanBandsNode(),
              oceanRetimeNode(),      oceanLoopNode(),          oceanTransformNode(),
              oceanCurrentNode(),     oceanMixNode(),           oceanCalmNode(),
              oceanShoalNode(),       maskPaintNode(),          maskShapeNode(),
              maskNoiseNode(),        maskImageNode(),          maskDistanceNode(),
              maskDepthNode(),        maskCombineNode(),        fileVolumeNode(),
              fileMeshNode(),         fileCameraNode(),         shapeSphereNode(),
              shapeBoxNode(),         shapePlaneNode(),         propCanoeNode(),
              propIslandNode(),       propSwimmerNode(),        transformNode(),
              bodyFloatNode(),        levelSetUnionNode(),      levelSetIntersectNode(),
              levelSetSubtractNode(), levelSetOffsetNode(),     levelSetTransformNode(),
              levelSetSmoothNode(),   levelSetRedistanceNode(), levelSetFromMeshNode(),
              oceanCutNode(),         waterBlendNode(),         waterMeshNode(),
              waterLookNode(),        shotMergeNode(),          cameraNode(),
              cameraImageNode(),      meshSmoothNode(),         waterDetailNode(),
              waterMapsNode(),        liquidTankNode(),         liquidRegionNode(),
              liquidSourceNode(),     liquidForceNode(),        liquidBodyNode(),
              liquidGuideNode(),      shapeTubeNode(),          oceanWakeNode(),
              liquidWhitewaterNode(), mossScatterNode(),        mossPaintNode(),
              mossDistanceNode(),     mossAttributeNode(),      mossClumpNode(),
              mossBendNode(),         mossTrimNode(),           mossVaryNode(),
              mossColorNode(),        mossModifyNode(),         mossSeaWindNode(),
              mossKeepAliveNode(),    mossCurrentNode(),        mossCullNode(),
              fileParticlesNode(),    particlesSurfaceNode(),   splashPointsNode(),
              splashPaintNode(),      splashEmitNode(),         liquidSplashNode(),
              meshMeniscusNode(),     meshBlurNode(),           outputExportNode(),
              outputFlipbookNode(),   referenceNode(),
          },
      .conversions =
          {
              {kKindOf<Ocean>, kKindOf<Surface>,
               [](const Value& ocean) { return makeValue(oceanSurface(ocean.as<Ocean>())); }},
              liquidAsSurface(),
              liquidAsParticles(),
              liquidWithParticles(),
              meshAsParticles(),
              {kKindOf<Mask>, kKindOf<GroundMask>,
               [](const Value& mask) { return makeValue(projectedMask(mask.as<Mask>())); }},
          },
      .codecs = {{kKindOf<Mesh>, [](const Value& mesh) { return packMesh(*mesh.as<Mesh>()); },
                  [](std::string_view bytes) { return makeValue(unpackMesh(bytes)); }}}};
  static const Registry playable = withPlayback(registry, builtInRetimings());
  return playable;
}

}  // namespace spindrift
