#include "engine/nodes/node_list.h"

#include "engine/graph/playback.h"
#include "engine/levelset/surface.h"
#include "engine/meshing/packing.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/liquids/liquid_kinds.h"
#include "engine/nodes/particles/particle_kinds.h"
#include "engine/nodes/retimings.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/strands/clips/forest.h"
#include "engine/vegetation/ground_mask.h"

namespace spindrift {

// Each is defined in its family's folder.
NodeType bodyFloatNode();
NodeType cameraImageNode();
NodeType cameraNode();
NodeType fileCameraNode();
NodeType fileClipsNode();
NodeType fileMeshNode();
NodeType fileParticlesNode();
NodeType fileSkeletonNode();
NodeType fileVolumeNode();
NodeType forestDressNode();
NodeType forestPromoteNode();
NodeType forestSwapNode();
NodeType forestSwayNode();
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
NodeType mossCaptureNode();
NodeType mossClumpNode();
NodeType mossColorNode();
NodeType mossCullNode();
NodeType mossCurrentNode();
NodeType mossDistanceNode();
NodeType mossGuidesNode();
NodeType mossHeroNode();
NodeType mossKeepAliveNode();
NodeType mossModifyNode();
NodeType mossPaintNode();
NodeType mossReinsertNode();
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
NodeType strandsBindNode();
NodeType strandsFromPlantsNode();
NodeType strandsPlaceNode();
NodeType strandsSimulateNode();
NodeType transformNode();
NodeType treeClipsNode();
NodeType treeCoverNode();
NodeType treeGenerateNode();
NodeType waterBlendNode();
NodeType waterDetailNode();
NodeType waterLookNode();
NodeType waterMapsNode();
NodeType waterMeshNode();
NodeType weatherChartNode();
NodeType windFieldNode();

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
              outputFlipbookNode(),   referenceNode(),          fileSkeletonNode(),
              treeGenerateNode(),     treeCoverNode(),          strandsBindNode(),
              strandsPlaceNode(),     strandsFromPlantsNode(),  strandsSimulateNode(),
              windFieldNode(),        weatherChartNode(),       treeClipsNode(),
              fileClipsNode(),        forestDressNode(),        forestSwayNode(),
              forestSwapNode(),       forestPromoteNode(),      mossHeroNode(),
              mossGuidesNode(),       mossCaptureNode(),        mossReinsertNode(),
          },
      .conversions =
          {
              {kKindOf<Ocean>, kKindOf<Surface>,
               [](const Value& ocean) { return makeValue(oceanSurface(ocean.as<Ocean>())); }},
              liquidAsSurface(),
              liquidAsParticles(),
              liquidWithParticles(),
              meshAsParticles(),
              {kKindOf<Strands>, kKindOf<Mesh>,
               [](const Value& curves) { return makeValue(meshOf(*curves.as<Strands>())); }},
              {kKindOf<Forest>, kKindOf<Mesh>,
               [](const Value& forest) { return makeValue(meshOf(*forest.as<Forest>())); }},
              {kKindOf<Mask>, kKindOf<GroundMask>,
               [](const Value& mask) { return makeValue(projectedMask(mask.as<Mask>())); }},
          },
      .codecs = {{kKindOf<Mesh>, [](const Value& mesh) { return packMesh(*mesh.as<Mesh>()); },
                  [](std::string_view bytes) { return makeValue(unpackMesh(bytes)); }},
                 {kKindOf<ClipLibrary>,
                  [](const Value& clips) { return packClips(*clips.as<ClipLibrary>()); },
                  [](std::string_view bytes) { return makeValue(unpackClips(bytes)); }}}};
  static const Registry playable = withPlayback(registry, builtInRetimings());
  return playable;
}

}  // namespace spindrift
