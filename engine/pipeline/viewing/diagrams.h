// A function for each inspection view.
#pragma once

#include "engine/pipeline/viewing/study.h"

namespace spindrift {

// What the mesh carries: attribute_diagrams.cpp.
Diagram sourceDiagram(Study& study);
Diagram blendWeightDiagram(Study& study);
Diagram foldDiagram(Study& study);
Diagram velocityDiagram(Study& study);
Diagram attributeDiagram(Study& study);

// Its shape: shape_diagrams.cpp.
Diagram cellSizeDiagram(Study& study);
Diagram curvatureDiagram(Study& study);
Diagram zebraDiagram(Study& study);
Diagram normalsDiagram(Study& study);
Diagram causticsDiagram(Study& study);

// How far it is from something else: distance_diagrams.cpp.
Diagram distanceErrorDiagram(Study& study);
Diagram flickerDiagram(Study& study);
Diagram differenceDiagram(Study& study);

Diagram sliceDiagram(Study& study);

}  // namespace spindrift
