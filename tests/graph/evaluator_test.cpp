#include <gmock/gmock.h>

#include <latch>

#include "engine/graph/edits.h"
#include "engine/graph/latest_worker.h"
#include "tests/graph/toy_nodes.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Document diamond() {
  return toyScene(R"("a": {"type": "constant", "params": {"value": 2.25}},
                     "b": {"type": "constant", "params": {"value": 10}},
                     "parts": {"type": "split", "inputs": {"number": "a"}},
                     "total": {"type": "sum", "inputs": {"terms": ["parts:rest", "a", "b"]}})");
}

Document with(const Document& document, std::string_view assignment) {
  return applyAssignment(document, toyNodes(), assignment);
}

TEST(Evaluator, RecomputesOnlyWhatAnEditReaches) {
  Bench bench;
  EXPECT_EQ(bench.number(diamond(), "total"), 12.5);
  EXPECT_THAT(bench.computed, ElementsAre("a", "parts", "b", "total"));
  EXPECT_EQ(bench.number(with(diamond(), "b.value=20"), "total"), 22.5);
  EXPECT_THAT(bench.computed, ElementsAre("b", "total"));
  EXPECT_EQ(bench.number(diamond(), "total", 50), 12.5);
  EXPECT_THAT(bench.computed, IsEmpty()) << "undone, and at another frame";
}

TEST(Evaluator, AWireWithNoPortTakesTheFirstOutputThatSuits) {
  EXPECT_EQ(Bench().number(diamond(), "parts"), 2);
  EXPECT_THAT(errorOf([] { Bench().number(diamond(), "parts:text"); }),
              HasSubstr("'parts:text' gives a text, but a number is needed"));
}

TEST(Evaluator, KeysIgnoreNamesPlacesAndSpeltOutDefaults) {
  Document other = renameNode(with(diamond(), "b.mode=plain"), "a", "z");
  other = changeNode(other, "z", [](Node& node) { node.position = {5, 5}, node.note = "hi"; });
  EXPECT_EQ(Bench().key(other, "total"), Bench().key(diamond(), "total"));
}

TEST(Evaluator, AKeyedValueHitsTheCacheWhereItIsConstant) {
  const Document keyed = with(diamond(), R"(b.value={"keys": [[10, 1], [20, 3]]})");
  Bench bench;
  EXPECT_EQ(bench.key(keyed, "total", 1), bench.key(keyed, "total", 10));
  EXPECT_NE(bench.key(keyed, "total", 10), bench.key(keyed, "total", 11));
  EXPECT_EQ(bench.number(keyed, "b", 15), 2);
}

TEST(Evaluator, HistoryIsIntegratedAndHashedUpToTheFrame) {
  const auto scene = [](const std::string& early, const std::string& late) {
    return toyScene(R"("o": {"type": "odometer", "params": {"speed": {"keys": [[0, )" + early +
                    R"(, "linear"], [10, 4], [20, 4], [30, 4], [40, )" + late + "]]}}}");
  };
  Bench bench;
  EXPECT_NEAR(bench.number(scene("2", "9"), "o", 15), 3 + 2, 1e-9);
  EXPECT_NE(bench.key(scene("2", "9"), "o", 15), bench.key(scene("3", "9"), "o", 15));
  EXPECT_EQ(bench.key(scene("2", "9"), "o", 15), bench.key(scene("2", "7"), "o", 15));
}

TEST(Evaluator, AnInputOverAnIntervalIsHashedOverThatInterval) {
  const auto scene = [](const std::string& first) {
    return toyScene(
        R"("a": {"type": "constant", "params": {"value": {"keys": [[10, )" + first +
        R"(], [15, 5], [16, 5], [17, 5]]}}}, "d": {"type": "delay", "inputs": {"number": "a"}})");
  };
  Bench bench;
  EXPECT_EQ(bench.number(scene("1"), "d", 20), 1);
  EXPECT_EQ(bench.number(scene("2"), "d", 20), 2) << "though `a` is the same at frame 20";
  EXPECT_EQ(bench.key(scene("1"), "d", 40), bench.key(scene("2"), "d", 40));
}

TEST(Evaluator, FilesCountByContent) {
  const ScratchFolder folder;
  Document document = toyScene(R"("f": {"type": "file", "params": {"path": "n.##.txt"}})");
  document.folder = folder.path();
  folder.write("n.01.txt", "4");
  folder.write("n.02.txt", "4");
  Bench bench;
  EXPECT_EQ(bench.number(document, "f", 1.5), 4);
  EXPECT_EQ(bench.key(document, "f", 1), bench.key(document, "f", 2));
  folder.write("n.01.txt", "5");
  EXPECT_EQ(bench.number(document, "f", 1), 5);

  folder.write("n.02.txt", "five");
  EXPECT_THAT(errorOf([&] { bench.number(document, "f", 2); }),
              testing::ContainsRegex("node 'f', parameter 'path': .*n.02.txt: is not a number"));
  EXPECT_THAT(errorOf([&] { bench.key(document, "f", 3); }),
              testing::ContainsRegex("node 'f', parameter 'path': .*n.03.txt: no such file"));
}

TEST(Evaluator, StaysWithinItsBytesAndDropsTheLeastRecentlyUsed) {
  const Document document = toyScene(R"("t": {"type": "clock"})");
  Bench bench(4000);
  for (const double frame : {1, 2, 3, 1, 4}) bench.number(document, "t", frame);
  EXPECT_LE(bench.evaluator.cachedBytes(), 4000);
  EXPECT_TRUE(bench.evaluator.isCached(bench.key(document, "t", 1)));
  EXPECT_FALSE(bench.evaluator.isCached(bench.key(document, "t", 2)));

  Bench none(0);
  EXPECT_EQ(none.number(diamond(), "total"), 12.5);
  EXPECT_EQ(none.computed.size(), 4) << "a node that feeds two is still computed once";
}

TEST(Evaluator, AnErrorNamesTheNodeAtFaultAndWarningsSurviveTheCache) {
  Bench bench;
  EXPECT_EQ(errorOf([&] { bench.number(with(diamond(), "a.value=13"), "total"); }),
            "node 'a', parameter 'value': is unlucky");
  EXPECT_EQ(errorOf([&] { bench.number(disconnect(diamond(), "parts", "number", 0), "total"); }),
            "node 'parts': nothing is wired to its input 'number'");
  for (int pass = 0; pass < 2; ++pass) {
    bench.number(with(diamond(), "a.value=-1"), "total");
    EXPECT_THAT(bench.warnings, ElementsAre("a: negative"));
  }
}

TEST(Evaluator, ABypassedNodePassesItsInputOnOrDropsOut) {
  const auto bypass = [](std::string_view node) {
    return changeNode(diamond(), node, [](Node& changed) { changed.bypassed = true; });
  };
  EXPECT_EQ(Bench().number(bypass("parts"), "total"), 14.5);
  EXPECT_EQ(Bench().number(bypass("b"), "total"), 2.5);
  EXPECT_THAT(errorOf([&] { Bench().number(bypass("b"), "b"); }), HasSubstr("is bypassed"));
}

TEST(Evaluator, TakesAThousandNodesInAChainAndRefusesFarMore) {
  std::string nodes = R"("n0": {"type": "constant"})";
  for (int i = 1; i <= 3000; ++i) {
    nodes += ", \"n" + std::to_string(i) + R"(": {"type": "sum", "inputs": {"terms": "n)" +
             std::to_string(i - 1) + "\"}}";
  }
  const Document chain = toyScene(nodes);
  EXPECT_EQ(Bench().number(chain, "n1000"), 1);
  EXPECT_THAT(errorOf([&] { Bench().number(chain, "n3000"); }), HasSubstr("a chain of over"));
}

TEST(LatestWorker, CancelsTheRunningJobAndRunsOnlyTheLatest) {
  const Document document = toyScene(R"("e": {"type": "endless"})");
  Bench bench;
  std::latch started(1);
  std::vector<int> ran;
  LatestWorker worker;
  worker.submit([&](const std::stop_token& stop) {
    started.count_down();
    bench.evaluator.evaluate({document, 1, {stop}}, "e");
  });
  started.wait();
  worker.submit([&](const std::stop_token&) { ran.push_back(1); });
  worker.cancel();
  worker.submit(
      [&](const std::stop_token& stop) { ran.push_back(stop.stop_requested() ? -2 : 2); });
  worker.waitUntilIdle();
  EXPECT_THAT(ran, ElementsAre(2));
  EXPECT_EQ(bench.evaluator.cachedBytes(), 0);
}

}  // namespace
}  // namespace spindrift::test
