#include "engine/graph/edits.h"

#include <gmock/gmock.h>

#include "engine/core/random.h"
#include "tests/graph/toy_nodes.h"
#include "tests/support/errors.h"

namespace spindrift::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Document chain() {
  return toyScene(R"("a": {"type": "constant"},
                     "b": {"type": "split", "inputs": {"number": "a"}},
                     "c": {"type": "sum", "inputs": {"terms": ["b:rest", "a"]}})");
}

TEST(Edits, RefuseCyclesWrongKindsAndTakenNames) {
  const auto wire = [](const Link& from, const char* node, const char* input) {
    return errorOf([&] { connect(chain(), toyNodes(), from, node, input); });
  };
  EXPECT_THAT(wire({"c"}, "b", "number"), HasSubstr("would close a cycle"));
  EXPECT_THAT(wire({"c"}, "c", "terms"), HasSubstr("would close a cycle"));
  EXPECT_THAT(wire({"b", "text"}, "c", "terms"), HasSubstr("but a number is needed"));
  EXPECT_THAT(wire({"a"}, "c", "term"), HasSubstr("did you mean 'terms'?"));
  EXPECT_THAT(errorOf([] { renameNode(chain(), "a", "b"); }), HasSubstr("already"));
  EXPECT_EQ(freeName(addNode(chain(), "a2", {"clock"}), "a"), "a3");
}

TEST(Edits, DeletingHealsTheChainAndRenamingKeepsTheWires) {
  const Document before = chain();
  EXPECT_THAT(removeNode(before, toyNodes(), "b").at("c").inputs.at("terms"),
              ElementsAre(Link{"a"}, Link{"a"}));
  EXPECT_THAT(renameNode(before, "b", "x").at("c").inputs.at("terms"),
              ElementsAre(Link{"x", "rest"}, Link{"a"}));
  EXPECT_EQ(before, chain()) << "an edit leaves its document alone";
  EXPECT_THAT(terminalNodes(before), ElementsAre("c"));
}

TEST(Keys, EaseAsTheySayAndHoldAtTheEnds) {
  const Param param{
      0.0, {{0, {0}, Ease::Smooth}, {4, {8}, Ease::Linear}, {8, {0}, Ease::Step}, {9, {5}}}};
  const auto at = [&](double frame) { return std::get<double>(param.at(frame)); };
  EXPECT_EQ(at(-3), 0);
  EXPECT_DOUBLE_EQ(at(1), 8 * (3 / 16.0 - 2 / 64.0));
  EXPECT_DOUBLE_EQ(at(5), 6);
  EXPECT_EQ(at(8.9), 0);
  EXPECT_EQ(at(100), 5);
  EXPECT_EQ(Param{1.0}.withKey(3, 7.0).withoutKey(3), Param{7.0});
}

TEST(Keys, AreSmoothAndNeverOvershoot) {
  for (uint64_t seed = 0; seed < 50; ++seed) {
    Param param{0.0};
    for (int key = 0; key < 5; ++key) {
      param = param.withKey(10 * key + 8 * randomUnit(seed, key), 10 * randomUnit(seed, key, 1));
    }
    const auto at = [&](double frame) { return std::get<double>(param.at(frame)); };
    for (size_t key = 1; key < param.keys.size(); ++key) {
      const double from = param.keys[key - 1].frame, to = param.keys[key].frame;
      const double middle = at(std::lerp(from, to, randomUnit(seed, key, 2)));
      EXPECT_GE((middle - at(from)) * (at(to) - middle), 0);
      EXPECT_NEAR((at(to + 1e-5) - at(to)) / 1e-5, (at(to) - at(to - 1e-5)) / 1e-5, 1e-3);
    }
  }
}

TEST(Edits, AtRandomKeepTheSceneSoundAndTheCacheTrue) {
  Bench warm;
  Document document = chain();
  for (uint64_t step = 0; step < 400; ++step) {
    const auto pick = [&](int salt) {
      return std::next(document.nodes.begin(), randomBits(step, salt) % document.nodes.size())
          ->first;
    };
    const std::string a = pick(0), b = pick(1), fresh = freeName(document, "n");
    const std::vector<std::function<Document()>> edits{
        [&] { return addNode(document, fresh, {step % 2 ? "constant" : "sum"}); },
        [&] { return connect(document, toyNodes(), {a}, b, "terms"); },
        [&] { return connect(document, toyNodes(), {b}, a, "terms"); },
        [&] { return setParam(document, toyNodes(), a, "value", {randomUnit(step)}); },
        [&] { return renameNode(document, a, fresh); },
        [&] { return document.nodes.size() > 8 ? removeNode(document, toyNodes(), a) : document; },
        [&] { return changeNode(document, a, [](Node& node) { node.bypassed ^= true; }); }};
    errorOf([&] { document = edits[randomBits(step, 2) % edits.size()](); });

    const std::string text = formatScene(document, toyNodes());
    const LoadedScene reopened = parseScene(text, toyNodes(), "");
    ASSERT_TRUE(reopened.problems.empty()) << text;
    ASSERT_EQ(formatScene(reopened.document, toyNodes()), text);
    double cached = 0, cold = 0;
    const std::string shown = pick(3);
    EXPECT_EQ(errorOf([&] { cached = warm.number(document, shown); }),
              errorOf([&] { cold = Bench().number(reopened.document, shown); }));
    EXPECT_EQ(cached, cold);
  }
}

}  // namespace
}  // namespace spindrift::test
