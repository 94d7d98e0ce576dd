#include <gmock/gmock.h>

#include "engine/core/read_file.h"
#include "tests/graph/toy_nodes.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

std::string problemWith(const std::string& params) {
  return errorOf([&] { toyScene(R"("a": {"type": "constant", "params": {)" + params + "}}"); });
}

TEST(SceneFile, ASavedFileHoldsEveryValueInAStableOrder) {
  const ScratchFolder folder;
  const auto typed =
      folder.write("typed.spin",
                   "\xef\xbb\xbf// A comment.\r\n{\"nodes\": {\"z\": {\"type\": "
                   "\"sum\", \"inputs\": {\"terms\": \"a\"}}, /* another */\r\n"
                   R"("a": {"params": {"offset": {"keys": [[9, [1, 2]], [1, [0.1, 0], "step"]]},
                                  "mode": "Negated_Twice"}, "type": "constant", "position": [3, -4]}},
                                  "spindrift": 1, "display": "z", "notes": [{"text": "é\n"}]})");
  const LoadedScene scene = loadScene(typed, toyNodes());
  ASSERT_TRUE(scene.problems.empty());
  saveScene(scene.document, toyNodes(), folder / "saved.spin");
  EXPECT_EQ(readText(folder / "saved.spin"), R"({
  "spindrift": 1,
  "fps": 24,
  "frames": [1, 120],
  "display": "z",
  "nodes": {
    "a": {
      "type": "constant",
      "params": {
        "value": 1,
        "mode": "negated-twice",
        "offset": {"keys": [[1, [0.1, 0], "step"], [9, [1, 2]]]}
      },
      "position": [3, -4]
    },
    "z": {
      "type": "sum",
      "inputs": {
        "terms": ["a"]
      }
    }
  },
  "notes": [
    {"text": "é\n", "position": [0, 0], "size": [180, 90], "backdrop": false}
  ]
}
)");
}

TEST(SceneFile, ABadValueNamesTheFileNodeParameterAndCause) {
  const std::string place = "toy.spin: node 'a', parameter 'value': ";
  EXPECT_EQ(problemWith(R"("value": 101)"), place + "101 is out of range: the maximum is 100 m");
  EXPECT_EQ(problemWith(R"("value": "high")"), place + "must be a finite number, not \"high\"");
  EXPECT_EQ(problemWith(R"("value": 1e999)"), place + "a number is too large to be finite");
  for (const std::string word : {"NaN", "-Infinity", "inf", "nan"}) {
    EXPECT_EQ(problemWith("\"value\": " + word),
              place + "line 1: NaN and infinity are not finite numbers");
  }
  EXPECT_EQ(problemWith(R"("value": 1, "value": 2)"), place + "'value' is given twice");
  EXPECT_THAT(problemWith(R"("value": null)"), HasSubstr(place + "null is not a finite number"));
  EXPECT_THAT(problemWith(R"("value": {"keys": [[1, 2], [5, -200]]})"),
              HasSubstr(place + "at frame 5, -200 is out of range"));
  EXPECT_THAT(problemWith(R"("value": {"keys": [[1, 2], [1, 3]]})"),
              HasSubstr("two keys at frame 1"));
  EXPECT_THAT(problemWith(R"("value": {"keys": []})"), HasSubstr("at least one"));
  EXPECT_THAT(problemWith(R"("mode": {"keys": [[1, 2]]})"), HasSubstr("cannot be keyed"));
  EXPECT_THAT(problemWith(R"("offset": [1, 2, 3])"), HasSubstr("must be a list of 2 numbers"));
  EXPECT_THAT(problemWith(R"("mode": "plane")"), HasSubstr("is not a choice"));
  EXPECT_THAT(problemWith(R"("valeu": 1)"),
              HasSubstr("no parameter 'valeu'; did you mean 'value'?"));
  EXPECT_THAT(problemWith("\"value\": 1,\n"), HasSubstr("line 2: JSON allows no comma before '}'"));
}

TEST(SceneFile, BadStructureIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("a": {"type": "constnat"})", "unknown node type 'constnat'; did you mean 'constant'?"},
      {R"("a": {"params": {}})", "node 'a': it has no 'type'"},
      {R"("a": {"type": "constant", "parms": {}})", "did you mean 'params'?"},
      {R"("a": {"type": "constant", "value": 2})", "belongs inside 'params'"},
      {R"("a": {"type": "clock"}, "a": {"type": "clock"})", "'a' is given twice"},
      {R"("a": {"type": "sum", "inputs": {"terms": "b"}})", "input 'terms': there is no node 'b'"},
      {R"("a": {"type": "sum", "inputs": {"terms": 3}})", "'terms' must be text"},
      {R"("a": {"type": "clock"}, "b": {"type": "split", "inputs": {"number": ["a", "a"]}})",
       "takes one wire"},
      {R"("a": {"type": "sum", "inputs": {"terms": "b"}}, "b": {"type": "sum", "inputs": {"terms": "a"}})",
       "form a cycle: a -> b -> a"},
      {R"("a": )" + std::string(500, '['), "nested more than"}};
  for (const auto& bad : cases) {
    EXPECT_THAT(errorOf([&] { toyScene(bad.first); }), HasSubstr(bad.second));
  }
  EXPECT_THAT(errorOf([] { parseScene("[1]", toyNodes(), "x"); }), HasSubstr("not a Spindrift"));
}

TEST(SceneFile, EveryTruncationIsRefused) {
  const std::string text = formatScene(toyScene(R"("a": {"type": "constant"})"), toyNodes());
  for (size_t length = 1; length + 1 < text.size(); ++length) {
    EXPECT_THAT(errorOf([&] { parseScene(text.substr(0, length), toyNodes(), "x"); }),
                HasSubstr("truncated"))
        << length;
  }
}

TEST(SceneFile, WhatANewerVersionWroteSurvivesASave) {
  const LoadedScene scene = parseScene(R"({"spindrift": 2, "studio": {"shot": 7}, "nodes": {
      "a": {"type": "constant", "params": {"tint": [1, 0, 0], "value": 500}, "colour": "red"},
      "new": {"type": "kelp", "params": {"height": {"link": "a.value"}}, "inputs": {"on": "a:x"}},
      "s": {"type": "sum", "inputs": {"terms": ["new"]}}}})",
                                       toyNodes(), "new.spin");
  EXPECT_THAT(scene.problems.front().what(), HasSubstr("format version 2"));
  EXPECT_EQ(scene.document.format, 2);
  const std::string saved = formatScene(scene.document, toyNodes());
  for (const char* kept :
       {R"("studio": {"shot":7})", R"("tint":[1,0,0])", R"("colour": "red")",
        R"({"height":{"link":"a.value"}})", R"("on": "a:x")", R"(["new"])", R"("value": 500)"}) {
    EXPECT_THAT(saved, HasSubstr(kept));
  }
  EXPECT_THAT(errorOf([&] { Bench().number(scene.document, "s"); }),
              HasSubstr("node 'new': unknown node type 'kelp'"));
}

TEST(SceneFile, SavingElsewhereKeepsPathsPointingAtTheirFiles) {
  const ScratchFolder folder;
  folder.write("shot/data/n.txt", "7");
  const auto path = folder.write("shot/a.spin", R"({"spindrift": 1, "nodes": {
      "f": {"type": "file", "params": {"path": "data/n.txt"}}}})");
  saveScene(loadScene(path, toyNodes()).document, toyNodes(), folder / "côte d'azur/b.spin");
  EXPECT_THAT(readText(folder / "côte d'azur/b.spin"), HasSubstr(R"("../shot/data/n.txt")"));
  EXPECT_EQ(Bench().number(loadScene(folder / "côte d'azur/b.spin", toyNodes()).document, "f"), 7);
}

TEST(Assignment, TakesJsonOrBareWordsAndAnyName) {
  const Document document = toyScene(R"("a.b=c: </d>": {"type": "constant"})");
  const auto after = [&](const std::string& setting) {
    return Bench().number(applyAssignment(document, toyNodes(), "a.b=c: </d>." + setting),
                          "a.b=c: </d>");
  };
  EXPECT_EQ(after("value=.5"), 0.5);
  EXPECT_EQ(after("offset=[1, 2]"), 4);
  EXPECT_EQ(after("offset=1,2"), 4);
  EXPECT_EQ(after(R"(mode="plain")"), 1);
  EXPECT_THAT(errorOf([&] { after("value=nan"); }), HasSubstr("'value': must be a finite number"));
  EXPECT_THAT(errorOf([&] { after("offset=[1,"); }), HasSubstr("'offset': cannot read [1,"));
}

}  // namespace
}  // namespace spindrift::test
