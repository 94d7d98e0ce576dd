#include "engine/pipeline/view_staging.h"

#include "engine/pipeline/viewing/diagrams.h"

namespace spindrift {
namespace {

Diagram diagramOf(Study& study) {
  using enum ViewKind;
  switch (study.view.kind) {
    case Source:
      return sourceDiagram(study);
    case BlendWeight:
      return blendWeightDiagram(study);
    case CellSize:
      return cellSizeDiagram(study);
    case DistanceError:
      return distanceErrorDiagram(study);
    case Curvature:
      return curvatureDiagram(study);
    case Zebra:
      return zebraDiagram(study);
    case Normals:
      return normalsDiagram(study);
    case Fold:
      return foldDiagram(study);
    case Velocity:
      return velocityDiagram(study);
    case Attribute:
      return attributeDiagram(study);
    case Flicker:
      return flickerDiagram(study);
    case Caustics:
      return causticsDiagram(study);
    case Slice:
      return sliceDiagram(study);
    case Difference:
      return differenceDiagram(study);
  }
  return {};
}

}  // namespace

ViewStage buildViewStage(Evaluator& evaluator, const Request& request, const Camera& camera,
                         const InspectionView& view) {
  Study study(evaluator, request, camera, view);
  Diagram diagram = diagramOf(study);
  if (diagram.legend.title.empty()) diagram.legend.title = nameOf(view.kind).title;
  return {{.time = request.time(),
           .meshes = std::move(study.shown.meshes),
           .look = shownLook(evaluator, request),
           .diagram = std::make_shared<Diagram>(std::move(diagram))},
          std::move(study.view),
          study.shown.followsCamera};
}

}  // namespace spindrift
