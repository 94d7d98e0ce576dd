// Scenes typed into tests.
#pragma once

#include <string>
#include <vector>

#include "engine/graph/evaluator.h"
#include "engine/graph/scene_file.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/node_list.h"
#include "tests/ocean/seas.h"

namespace spindrift::test {

/// A scene at 24 fps of these members of "nodes", with assignments applied.
inline Document scene(const std::string& nodes, const std::vector<std::string>& assignments = {}) {
  LoadedScene loaded =
      parseScene(R"({"spindrift": 1, "nodes": {)" + nodes + "}}", builtInNodes(), "");
  if (!loaded.problems.empty()) throw Error(loaded.problems.front());
  for (const std::string& assignment : assignments) {
    loaded.document = applyAssignment(loaded.document, builtInNodes(), assignment);
  }
  return loaded.document;
}

template <class T>
std::shared_ptr<const T> resultOf(const Document& document, const std::string& node,
                                  double frame = 1) {
  return Evaluator(builtInNodes()).evaluate<T>({document, frame}, {node});
}

inline OceanFrame oceanAt(const Document& document, const std::string& node, double frame = 1) {
  return {resultOf<Ocean>(document, node, frame), frame / document.fps};
}

}  // namespace spindrift::test
