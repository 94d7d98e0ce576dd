// A scene built from text, for tests of nodes.
#pragma once

#include <gmock/gmock.h>

#include "engine/geometry/mesh.h"
#include "engine/graph/evaluator.h"
#include "engine/graph/scene_file.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/node_list.h"
#include "tests/support/files.h"

namespace spindrift::test {

class ShotTest : public testing::Test {
 protected:
  /// Loads a scene of these members of "nodes", beside the files in `folder`.
  void open(const std::string& nodes) {
    const auto path = folder.write("shot.spin", R"({"spindrift": 1, "nodes": {)" + nodes + "}}");
    const LoadedScene scene = loadScene(path, builtInNodes());
    if (!scene.problems.empty()) throw Error(scene.problems.front());
    document = scene.document;
  }

  void set(const std::string& assignment) {
    document = applyAssignment(document, builtInNodes(), assignment);
  }

  template <class T = Mesh>
  T at(double frame, const std::string& node = "it") {
    return *evaluator.evaluate<T>({document, frame}, {node});
  }

  /// What evaluating a node warns of, a line each.
  std::string warningsAt(double frame, const std::string& node = "it") {
    std::string text;
    const auto note = [&](const std::string&, const std::string& line) { text += line + '\n'; };
    evaluator.evaluate({document, frame, {.onWarning = note}}, node);
    return text;
  }

  ScratchFolder folder;
  Document document;
  Evaluator evaluator{builtInNodes()};
};

inline void expectNear(const Vec3d& actual, const Vec3d& expected, double tolerance) {
  EXPECT_LT((actual - expected).length(), tolerance) << actual << " is not " << expected;
}

}  // namespace spindrift::test
