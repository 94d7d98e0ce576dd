// Sweeps over all the nodes, so that a new one is held to the same rules without a new test.
#include <gmock/gmock.h>

#include <set>

#include "engine/graph/edits.h"
#include "engine/graph/evaluator.h"
#include "engine/graph/scene_file.h"
#include "engine/io/image.h"
#include "engine/io/vdb.h"
#include "engine/meshing/voxelize.h"
#include "engine/nodes/node_list.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/strands/clips/library.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

/// A scene in which the node "it" has its defaults, and something small on each input that it
/// needs.
class EveryNode : public testing::TestWithParam<std::string> {
 protected:
  using Type = spindrift::ParamType;  // GoogleTest has a ParamType of its own.

  EveryNode() {
    folder.write("a.txt", "YY MM DD hh .05 .1 .2\n96 01 01 00 1 2 1\n");
    writeVdb(folder / "a.vdb", voxelize({Sphere{}}, 0, {Vec3d(-2), Vec3d(2)}, 0.25));
    writePng(folder / "a.png", {1, 1}, std::vector<uint8_t>(4, 255));
    folder.write("a.csv", "x,y,z\n0,0,0\n");
    document.folder = folder.path();
    document = addNode(document, "ocean", {"ocean.swell"});
    document = addNode(document, "surface", {"shape.sphere", {{"radius", {0.3}}}});
    document = addNode(document, "mesh", {"shape.box"});
    document = addNode(document, "particles", {"shape.box"});
    document = addNode(document, "points",
                       {"splash.points", {{"spacing", {0.2}}}, {{"character", {{"mesh"}}}}});
    document = addNode(document, "camera", {"camera"});
    document = addNode(document, "mask", {"mask.shape"});
    document = addNode(document, "plants", {"moss.scatter", {}, {{"ground", {{"mesh"}}}}});
    document = addNode(document, "liquid", {"liquid.tank", {{"voxel_size", {2.0}}}});
    addTrees();
    document = addNode(document, "it", {type.name});
    for (const InputSpec& input : type.inputs) {
      if (input.optional) continue;
      const std::string source(input.name == "ocean" || input.name == "points" ? input.name
                                                                               : input.kind);
      document = connect(document, registry, {source}, "it", input.name);
    }
    if (type.fold) document = with(type.param(type.fold->preRoll), 0.1);
    if (type.name == "liquid.tank" || type.name == "liquid.region" || type.name == "liquid.splash")
      document = with(type.param("voxel_size"), 2.0);
    for (const ParamSpec& spec : type.params) {
      if (spec.type != Type::File || spec.optional || !spec.library.empty()) continue;
      const bool volume = spec.filter.find("vdb") != std::string::npos;
      document = with(spec, std::string(volume ? "a.vdb" : "a.txt"));
      if (spec.filter == kImageFilter) document = with(spec, std::string("a.png"));
      if (type.script)
        document = with(spec, sourcePath("shaders/plants/modifiers/trim.glsl").string());
      if (spec.sequence && !volume)
        document = with(spec, sourcePath("tests/nodes/data/box.glb").string());
      if (type.name == "file.particles") document = with(spec, std::string("a.csv"));
      if (type.name == "file.skeleton") document = with(spec, std::string("stem.csv"));
      if (type.name == "file.clips") {
        folder.write("a.spinclips",
                     packClips(*evaluator.evaluate<ClipLibrary>({document}, {"clips"})));
        document = with(spec, std::string("a.spinclips"));
      }
    }
    if (type.name == "strands.bind") document = connect(document, registry, {"mesh"}, "it", "mesh");
    if (type.name == "tree.clips") document = with(type.param("seconds"), 1.0);
    if (type.name == "tree.generate") document = with(type.param("branching"), 0.3);
  }

  void addTrees() {
    folder.write("stem.csv", "parent,x,y,z,radius\n-1,0,0,0,0.05\n0,0,0,1,0.04\n1,0,0,2,0.03\n");
    document = addNode(document, "stem", {"file.skeleton", {{"path", {std::string("stem.csv")}}}});
    document = addNode(document, "curves", {"tree.cover", {}, {{"curves", {{"stem"}}}}});
    document = addNode(document, "clips",
                       {"tree.clips", {{"seconds", {1.0}}}, {{"curves", {{"curves"}}}}});
    document = addNode(
        document, "forest",
        {"forest.dress", {{"density", {5.0}}}, {{"ground", {{"mesh"}}}, {"clips", {{"clips"}}}}});
  }

  Document with(const ParamSpec& spec, const ParamValue& value) const {
    return setParam(document, registry, "it", spec.name, {value});
  }

  /// The number, or a vector of it, for a keyable parameter.
  static ParamValue filled(const ParamSpec& spec, double x) {
    const auto* vector = std::get_if<std::vector<double>>(&spec.defaultValue);
    return vector ? ParamValue(std::vector(vector->size(), x)) : x;
  }

  const Registry& registry = builtInNodes();
  const NodeType& type = registry.at(GetParam());
  Evaluator evaluator{registry};
  ScratchFolder folder;
  Document document;
};

TEST_P(EveryNode, IsDocumentedAndBounded) {
  EXPECT_THAT(type.help, testing::EndsWith("."));
  for (const InputSpec& input : type.inputs) EXPECT_THAT(input.help, testing::EndsWith("."));
  std::set<std::string> names;
  for (const ParamSpec& spec : type.params) {
    SCOPED_TRACE(spec.name);
    EXPECT_THAT(spec.name, testing::MatchesRegex("[a-z][a-z0-9_]*"));
    EXPECT_TRUE(names.insert(spec.name).second);
    EXPECT_THAT(spec.help, testing::EndsWith("."));
    EXPECT_EQ(errorOf([&] { validated(spec, {spec.defaultValue}); }), "no error");
    for (const Condition& condition : spec.when) EXPECT_NO_THROW(type.param(condition.param));
    if (!spec.keyable()) continue;
    EXPECT_LT(spec.hard.max - spec.hard.min, 1e17);
    EXPECT_GE(spec.soft.value_or(spec.hard).min, spec.hard.min);
    EXPECT_LE(spec.soft.value_or(spec.hard).max, spec.hard.max);
  }
}

TEST_P(EveryNode, BuildsAtItsDefaultsAndIsTheSameAfterASave) {
  EXPECT_EQ(evaluator.evaluate({document}, "it").size(), type.outputs.size());
  saveScene(document, registry, folder / "a.spin");
  const LoadedScene reopened = loadScene(folder / "a.spin", registry);
  EXPECT_TRUE(reopened.problems.empty());
  EXPECT_EQ(evaluator.key({reopened.document}, "it"), evaluator.key({document}, "it"));
}

TEST_P(EveryNode, HasAKeyThatMovesWithEachParameter) {
  std::set<Key> keys{evaluator.key({document}, "it")};
  for (const ParamSpec& spec : type.params) {
    if (spec.type == Type::File) continue;
    ParamValue other = std::string("other");
    if (spec.name == "clip") other = std::string("none");
    if (spec.name == "camera") other = std::string("Camera");
    if (spec.type == Type::Toggle) other = !std::get<bool>(spec.defaultValue);
    if (spec.type == Type::Choice) {
      other = spec.choices[spec.defaultValue == ParamValue(spec.choices[0]) ? 1 : 0];
    }
    if (spec.keyable()) other = filled(spec, spec.hard.max);
    if (other == spec.defaultValue) other = filled(spec, spec.hard.min);
    EXPECT_TRUE(keys.insert(evaluator.key({with(spec, other)}, "it")).second) << spec.name;
  }
}

TEST_P(EveryNode, GivesAResultOrItsOwnErrorAtEachExtreme) {
  for (const ParamSpec& spec : type.params) {
    if (!spec.keyable()) continue;
    for (const double extreme : {spec.hard.min, spec.hard.max}) {
      EXPECT_THAT(errorOf([&] { evaluator.evaluate({with(spec, filled(spec, extreme))}, "it"); }),
                  testing::AnyOf("no error", testing::StartsWith("node 'it', parameter")))
          << spec.name << " = " << extreme;
    }
  }
}

std::vector<std::string> typeNames() {
  std::vector<std::string> names;
  for (const NodeType& type : builtInNodes().types) names.push_back(type.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(, EveryNode, testing::ValuesIn(typeNames()), [](const auto& test) {
  std::string name = test.param;
  std::ranges::replace(name, '.', '_');
  return name;
});

}  // namespace
}  // namespace spindrift::test
