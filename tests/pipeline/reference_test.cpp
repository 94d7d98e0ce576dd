#include "engine/graph/reference.h"

#include <gmock/gmock.h>

#include "engine/core/read_file.h"
#include "engine/graph/edits.h"
#include "engine/graph/scene_file.h"
#include "engine/graph/subnets.h"
#include "engine/nodes/node_list.h"
#include "engine/pipeline/baking.h"
#include "engine/pipeline/publishing/publish.h"
#include "engine/pipeline/staging.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Referencing : public testing::Test {
 protected:
  Referencing() {
    folder.write("hull.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    layout = read(R"(
        "wind": {"type": "ocean.spectrum", "params": {"wind_speed": 6}},
        "swell": {"type": "ocean.swell", "params": {"direction": {"link": "wind.direction"}}},
        "sea": {"type": "ocean.add", "inputs": {"oceans": ["wind", "swell"]}},
        "hull": {"type": "file.mesh", "params": {"path": "hull.obj"}},
        "look": {"type": "water.look", "params": {"exposure": 1}},
        "cam": {"type": "camera"},
        "mesh": {"type": "water.mesh", "inputs": {"surface": "sea", "camera": "cam"}},
        "out": {"type": "output.export", "inputs": {"source": "mesh"}})")
                 .document;
    publish(layout);
  }

  LoadedScene read(const std::string& nodes) const {
    return parseScene(R"({"spindrift": 1, "nodes": {)" + nodes + "}}", registry, "", folder.path());
  }

  /// A scene that meshes the published sea, with more members for the reference's parameters.
  LoadedScene shot(const std::string& params = "", const std::string& nodes = "") const {
    return read(R"("layout": {"type": "reference", "params": {"path": "pub")" + params + R"(}},
        "water": {"type": "water.mesh", "inputs": {"surface": "layout", "camera": "layout"}})" +
                nodes);
  }

  void publish(const Document& document) { publishScene(evaluator, {document}, {folder / "pub"}); }

  Document set(const Document& document, std::string_view assignment) const {
    return applyAssignment(document, registry, assignment);
  }

  Document reopened(const Document& document, const std::string& as = "fx.spin") const {
    saveScene(document, registry, folder / as);
    const LoadedScene scene = loadScene(folder / as, registry);
    for (const Error& problem : scene.problems) ADD_FAILURE() << problem.what();
    return scene.document;
  }

  Key keyOf(const Document& document, const char* node) { return evaluator.key({document}, node); }

  const Registry& registry = builtInNodes();
  Evaluator evaluator{registry};
  ScratchFolder folder;
  Document layout;
};

TEST_F(Referencing, GivesThePublishedResultsAndShowsOnlyTheScenesOwn) {
  const auto [document, problems] = shot();
  EXPECT_THAT(problems, IsEmpty());
  EXPECT_EQ(keyOf(document, "water"), keyOf(layout, "mesh"));
  EXPECT_EQ(keyOf(document, "layout/hull"), keyOf(layout, "hull"));
  EXPECT_EQ(shownLook(evaluator, {document}).exposure, 1);
  EXPECT_FALSE(document.find("layout/out"));
  EXPECT_THAT(shownNodes(document), ElementsAre("water"));
  EXPECT_THAT(nodesWorthBaking(document, registry), ElementsAre("water"));
}

TEST_F(Referencing, TakesOnePartWithAllThatItNeeds) {
  const auto namesFor = [&](const std::string& part) {
    std::vector<std::string> names;
    const LoadedScene scene =
        read(R"("a": {"type": "reference", "params": {"path": "pub", "take": ")" + part + "\"}}");
    names.reserve(scene.document.nodes.size());
    for (const auto& entry : scene.document.nodes) names.push_back(entry.first);
    for (const Error& problem : scene.problems) names.emplace_back(problem.cause());
    return names;
  };
  EXPECT_THAT(namesFor("ocean"), ElementsAre("a/reference", "a/sea", "a/swell", "a/wind"));
  EXPECT_THAT(namesFor("look"), ElementsAre("a/look", "a/reference"));
  EXPECT_THAT(namesFor("plants"), ElementsAre("a/reference", "the publish has no plants"));
}

TEST_F(Referencing, FollowsTheLatestOrStaysPinnedAndKeepsItsOverrides) {
  Document following = set(shot().document, "layout/wind.direction=30");
  following = changeNode(following, "layout/look", [](Node& node) { node.bypassed = true; });
  following = removeNode(following, registry, "layout/mesh");
  const Document pinned = set(following, "layout.version=1");
  EXPECT_THAT(formatScene(following, registry), Not(HasSubstr("wind_speed")));
  EXPECT_THAT(formatScene(following, registry), Not(HasSubstr("swell")));

  Document next = set(layout, "wind.wind_speed=11");
  next = addNode(next, "calm", {"ocean.retime", {}, {{"ocean", {{"sea"}}}}});
  next = connect(next, registry, {"calm"}, "mesh", "surface");
  publish(next);
  for (const Document& later :
       {reopened(following, "elsewhere/fx.spin"),
        withNewerVersion(pinned, registry, newerVersions(pinned, registry).at(0))}) {
    EXPECT_EQ(keyOf(later, "water"), keyOf(set(next, "wind.direction=30"), "mesh"));
    EXPECT_THAT(overridesOf(later, registry, "layout"),
                ElementsAre("layout/look is bypassed", "layout/swell.direction from 0 to 30",
                            "layout/wind.direction from 0 to 30", "layout/mesh is gone"));
    EXPECT_THAT(newerVersions(later, registry), IsEmpty());
  }
  EXPECT_EQ(keyOf(reopened(pinned), "water"), keyOf(set(layout, "wind.direction=30"), "mesh"));
  EXPECT_THAT(newerVersions(pinned, registry).at(0).changes,
              ElementsAre("calm is a new ocean.retime", "mesh is wired anew",
                          "wind.wind_speed from 6 to 11"));
}

TEST_F(Referencing, LosesNothingWhileThePublishIsAway) {
  const std::string overrides =
      R"(, "layout/wind": {"params": {"wind_speed": 9}}, "layout/mesh": null,
      "boat": {"type": "transform", "inputs": {"mesh": "layout/hull"}})";
  const Document whole = shot("", overrides).document;
  fs::rename(folder / "pub", folder / "away");
  const LoadedScene broken = shot("", overrides);
  ASSERT_EQ(broken.problems.size(), 1);
  EXPECT_THAT(broken.problems[0].what(), HasSubstr("node 'layout', parameter 'path'"));
  saveScene(broken.document, registry, folder / "fx.spin");

  const Document mended = set(loadScene(folder / "fx.spin", registry).document, "layout.path=away");
  for (const char* node : {"water", "boat"}) {
    const Key key = keyOf(mended, node);
    fs::rename(folder / "away", folder / "pub");
    EXPECT_EQ(key, keyOf(whole, node));
    fs::rename(folder / "pub", folder / "away");
  }
  EXPECT_FALSE(mended.find("layout/mesh"));
}

TEST_F(Referencing, NamesWhatIsWrong) {
  EXPECT_THAT(shot(R"(, "version": 4)").problems.at(0).what(),
              HasSubstr("no version 4; the latest is 1"));
  EXPECT_THAT(shot("", R"(, "layout/wnd": {"params": {}})").problems.at(0).what(),
              HasSubstr("'layout/wnd'"));
  EXPECT_THAT(shot("", R"(, "layout/wind": {"params": {"wind_sped": 3}})").problems.at(0).what(),
              HasSubstr("did you mean 'wind_speed'"));
  EXPECT_THAT(errorOf([&] { set(shot().document, "layout.version=newest"); }),
              HasSubstr("'newest' is no version"));
  fs::remove(folder / "pub/v001/scene.spin");
  folder.write("pub/v001/scene.spin", R"({"spindrift": 1})");
  EXPECT_THAT(shot().problems.at(0).what(), HasSubstr("has changed since it was published"));
}

TEST_F(Referencing, SurvivesARenameAndBecomesTheScenesOwnWhenDissolvedOrPublished) {
  const Document document = set(shot().document, "layout/wind.wind_speed=9");
  const Key key = keyOf(document, "water");
  const Document renamed = reopened(renameSubnet(document, "layout", "reef"));
  EXPECT_THAT(overridesOf(renamed, registry, "reef"),
              ElementsAre("reef/wind.wind_speed from 6 to 9"));
  const Document dissolved = reopened(dissolve(document, "layout"));
  const Published second = publishScene(evaluator, {document}, {folder / "second"});
  fs::remove_all(folder / "pub");
  EXPECT_EQ(keyOf(reopened(dissolved), "water"), key);
  const Document flat = loadPublished(second, registry);
  EXPECT_EQ(keyOf(flat, "water"), key);
  EXPECT_EQ(keyOf(flat, "layout/hull"), keyOf(layout, "hull"));
}

}  // namespace
}  // namespace spindrift::test
