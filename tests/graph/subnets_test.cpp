#include "engine/graph/subnets.h"

#include <gmock/gmock.h>

#include "engine/graph/edits.h"
#include "engine/graph/param_links.h"
#include "tests/graph/toy_nodes.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Names = std::vector<std::string>;

Document flat() {
  return toyScene(R"("a": {"type": "constant", "params": {"value": 2}},
                     "b": {"type": "constant", "params": {"value": {"link": "a.value", "scale": 3, "offset": 1}}},
                     "both": {"type": "sum", "inputs": {"terms": ["a", "b"]}},
                     "total": {"type": "sum", "inputs": {"terms": ["both", "a"]}})");
}

Document with(const Document& document, std::string_view assignment) {
  return applyAssignment(document, toyNodes(), assignment);
}

Document reopened(const Document& document) {
  const LoadedScene scene = parseScene(formatScene(document, toyNodes()), toyNodes(), "");
  EXPECT_TRUE(scene.problems.empty()) << scene.problems.front().what();
  return scene.document;
}

Document nested() {
  return promote(collapse(flat(), Names{"a", "b", "both"}, "pair"), toyNodes(), "pair",
                 {"size", "pair/a", "value"});
}

TEST(ParamLinks, FollowValuesAndKeysThroughEditsSavesAndRenames) {
  EXPECT_EQ(Bench().number(flat(), "b"), 7);
  EXPECT_EQ(Bench().number(with(reopened(renameNode(flat(), "a", "z")), "z.value=5"), "b"), 16);
  EXPECT_EQ(Bench().number(with(flat(), R"(a.value={"keys": [[0, 0], [10, 2]]})"), "b", 5), 4);
  EXPECT_EQ(Bench().number(with(flat(), "a.value=90"), "b"), 100) << "held at its own limit";

  EXPECT_EQ(
      Bench().number(with(flat(), R"(a.value={"keys": [[0, 0, "linear"], [10, 100]]})"), "b", 2),
      61)
      << "within range between keys that are not";

  const Document third =
      with(addNode(flat(), "c", {"constant"}), R"(c.value={"link": "b.value", "scale": 2})");
  EXPECT_EQ(Bench().number(with(third, "a.value=1"), "c"), 8);
  EXPECT_EQ(Bench().number(reopened(with(third, "a.value=1")), "c"), 8);
}

TEST(ParamLinks, BreakWhenTypedOverOrWhenTheirSourceGoes) {
  EXPECT_EQ(Bench().number(with(with(flat(), "b.value=4"), "a.value=9"), "b"), 4);
  EXPECT_EQ(Bench().number(with(unlinkParam(flat(), "b", "value"), "a.value=9"), "b"), 7);
  EXPECT_EQ(Bench().number(reopened(removeNode(flat(), toyNodes(), "a")), "b"), 7);
}

TEST(ParamLinks, RefuseCirclesAndOtherTypes) {
  EXPECT_THAT(errorOf([] { with(flat(), R"(a.value={"link": "b.value"})"); }), HasSubstr("circle"));
  EXPECT_THAT(errorOf([] { with(flat(), R"(a.offset={"link": "b.value"})"); }),
              HasSubstr("node 'a', parameter 'offset': cannot follow b.value: must be a list"));
  EXPECT_THAT(errorOf([] {
                toyScene(R"("a": {"type": "constant", "params": {"value": {"link": "a.value"}}})");
              }),
              HasSubstr("circle"));
  EXPECT_THAT(errorOf([] {
                toyScene(R"("a": {"type": "constant", "params": {"value": {"link": "b.value"}}})");
              }),
              HasSubstr("there is no node 'b'"));
}

TEST(Subnets, ChangeNoKeyAndAreAddressedByPath) {
  const Document document = reopened(nested());
  EXPECT_EQ(Bench().key(document, "total"), Bench().key(flat(), "total"));
  EXPECT_EQ(Bench().number(document, "pair"), 9);
  EXPECT_EQ(Bench().number(with(document, "pair/a.value=1"), "total"), 6);
  EXPECT_EQ(Bench().number(with(document, "pair.size=1"), "total"), 6);
  EXPECT_THAT(errorOf([&] { with(document, "pair.sise=1"); }), HasSubstr("did you mean 'size'?"));
  EXPECT_EQ(standIn(document, "pair/a", ""), "pair");
  EXPECT_EQ(standIn(document, "total", "pair"), "");
  EXPECT_EQ(dissolve(nested(), "pair"), flat());
}

TEST(Subnets, NestRenameAndAreRemovedWhole) {
  const Document deep = renameSubnet(collapse(nested(), Names{"pair"}, "outer"), "outer", "shot");
  EXPECT_EQ(Bench().number(with(reopened(deep), "shot/pair.size=1"), "shot"), 5);
  const Document emptied = reopened(removeSubnet(deep, toyNodes(), "shot"));
  EXPECT_TRUE(emptied.subnets.empty());
  EXPECT_THAT(terminalNodes(emptied), ElementsAre("total"));
  EXPECT_THAT(errorOf([&] { addNode(deep, "nowhere/a", {"clock"}); }), HasSubstr("cannot name"));
  EXPECT_THAT(errorOf([&] { addNode(deep, "shot", {"clock"}); }), HasSubstr("already"));
}

TEST(Subnets, StandForTheirOutputsAndPromotionsInLinksAndInOneAnother) {
  const LoadedScene scene = parseScene(R"({"spindrift": 1, "nodes": {
      "a/b/n": {"type": "constant"}, "f": {"type": "constant", "params": {"value": {"link": "a.size"}}}},
      "subnets": {"a": {"output": "a/b", "promoted": [["size", "a/b.v"]]},
                  "a/b": {"output": "a/b/n", "promoted": [["v", "a/b/n.value"]]}}})",
                                       toyNodes(), "");
  ASSERT_TRUE(scene.problems.empty()) << scene.problems.front().what();
  EXPECT_EQ(Bench().number(with(scene.document, "a.size=6"), "a"), 6);
  EXPECT_EQ(Bench().number(with(scene.document, "a.size=6"), "f"), 6);
}

TEST(Subnets, ASavedToolCanBeUsedTwiceWithItsOwnSettings) {
  const ScratchFolder folder;
  saveScene(extract(nested(), Names{"pair"}), toyNodes(), folder / "tool.spin");
  const Document tool = loadScene(folder / "tool.spin", toyNodes()).document;
  const Insertion second = insert(nested(), toyNodes(), tool, "");
  EXPECT_THAT(second.members, ElementsAre("pair2"));
  const Document document = with(second.document, "pair2.size=0");
  EXPECT_EQ(Bench().number(document, "pair2"), 1);
  EXPECT_EQ(Bench().number(document, "pair"), 9);
}

}  // namespace
}  // namespace spindrift::test
