// A small scene for the tests of staging and rendering.
#pragma once

#include <gmock/gmock.h>

#include "engine/graph/edits.h"
#include "engine/graph/evaluator.h"
#include "engine/graph/scene_file.h"
#include "engine/nodes/node_list.h"
#include "tests/support/files.h"

namespace spindrift::test {

/// A meshed swell with a box standing in it, 10 m from the camera.
class LittleShot : public testing::Test {
 protected:
  void set(const std::string& assignment) {
    document = applyAssignment(document, registry, assignment);
  }

  const Registry& registry = builtInNodes();
  Evaluator evaluator{registry};
  ScratchFolder folder;
  Document document = loadScene(folder.write("a.spin", R"({"spindrift": 1, "fps": 30,
    "display": "shot", "nodes": {
    "sea": {"type": "ocean.swell", "params": {"height": 0.2}},
    "cam": {"type": "camera", "params": {"position": [0, 2, 11], "look_at": [0, 2, 0],
                                         "resolution": [33, 19], "far": 500}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "sea", "camera": "cam"}},
    "box": {"type": "shape.box", "params": {"size": [2, 8, 2]}},
    "day": {"type": "water.look", "params": {"sun_elevation": 60}},
    "dusk": {"type": "water.look", "params": {"sun_elevation": 9}},
    "shot": {"type": "shot.merge", "inputs": {"meshes": ["mesh", "box"], "look": "dusk"}}}})"),
                                registry)
                          .document;
};

}  // namespace spindrift::test
