#include "engine/graph/fold.h"

#include <gmock/gmock.h>

#include <atomic>

#include "engine/graph/disk_cache.h"
#include "tests/graph/toy_nodes.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

struct Params {
  std::shared_ptr<const ToyNumber> speed, origin;
  double gain = 1, shown = 1, preRoll = 0;
};

std::atomic<int>& steps() {
  static std::atomic<int> count = 0;
  return count;
}

double travel(const Interval<Params>& interval) {
  const Params p = interval.at((interval.from + interval.to) / 2);
  return p.gain * p.speed->value * (interval.to - interval.from);
}

ToyNumber start(const Interval<Params>& interval, const Context&) {
  const auto origin = interval.initial().origin;
  return {origin ? origin->value : 0};
}

ToyNumber step(ToyNumber state, const Interval<Params>& interval, const Context& context) {
  ++steps();
  if (travel(interval) < 0) context.progress().warn("it went backward");
  return {state.value + travel(interval)};
}

Outputs output(const ToyNumber& state, const Interval<Params>& interval, const Context&) {
  return {makeValue(ToyNumber{(state.value + travel(interval)) * interval.current().shown})};
}

/// The toy nodes, and one that integrates its input by the midpoint rule.
const Registry& registry() {
  static const Registry all = [] {
    Registry made = toyNodes();
    made.types.push_back(
        Declare<Params>("integral", "")
            .input("speed", &Params::speed, {})
            .input("origin", &Params::origin, {.optional = true, .use = FoldUse::AtStart})
            .param("gain", &Params::gain, {})
            .param("shown", &Params::shown, {.use = FoldUse::InOutput})
            .param("pre_roll", &Params::preRoll, {.use = FoldUse::AtStart})
            .output<ToyNumber>("number")
            .fold(Fold{start, step, output}, {.preRoll = "pre_roll"}));
    return made;
  }();
  return all;
}

class Folding : public testing::Test {
 protected:
  Folding() {
    document.fps = 10;
    document.frames = {0, 100};
    put("speed", {"constant", {{"value", {2.0}}}});
    put("clock", {"clock"});
    integrate("speed");
    restart();
  }

  void put(const std::string& name, const Node& node) {
    document.nodes[name] = std::make_shared<Node>(node);
  }

  void integrate(const std::string& source, const decltype(Node::params)& params = {}) {
    put("sim", {"integral", params, {{"speed", {{source}}}}});
  }

  /// As a new process would: with nothing in memory.
  void restart(size_t memory = 1 << 28) {
    evaluator = std::make_unique<Evaluator>(registry(), memory);
  }

  void restartWithDisk() {
    restart();
    evaluator->useDisk({folder / "cache", 1 << 20});
  }

  double at(double frame, const std::string& node = "sim") {
    steps() = 0;
    return evaluator->evaluate<ToyNumber>({document, frame, observer}, {node})->value;
  }

  Document document;
  ScratchFolder folder;
  std::unique_ptr<Evaluator> evaluator;
  std::vector<std::string> warnings;
  Observer observer{.onWarning = [this](auto&, auto& text) { warnings.push_back(text); }};
};

TEST_F(Folding, IntegratesToWholeAndFractionalFramesAndHoldsBeforeTheStart) {
  integrate("clock");
  EXPECT_NEAR(at(40), 4 * 4 / 2.0, 1e-12);
  EXPECT_NEAR(at(12.5), 1.25 * 1.25 / 2, 1e-12);
  EXPECT_EQ(at(-7), 0);
}

TEST_F(Folding, StepsOnlyThroughFramesThatItHasNotSeen) {
  at(30);
  EXPECT_EQ(steps(), 30);
  at(12);
  EXPECT_EQ(steps(), 0);
  EXPECT_EQ(evaluator->whereCached({document, 29}, "sim"), Cached::InMemory);
  EXPECT_EQ(evaluator->whereCached({document, 31}, "sim"), Cached::No);
  at(35);
  EXPECT_EQ(steps(), 5);
}

TEST_F(Folding, RecomputesOnlyFromTheFirstEditedFrame) {
  at(100);
  put("speed", {"constant", {{"value", {2.0, {{60, {2}, Ease::Linear}, {80, {4}}}}}}});
  EXPECT_NEAR(at(100), 2 * 6 + 3 * 2 + 4 * 2, 1e-9);
  EXPECT_EQ(steps(), 40);
}

TEST_F(Folding, SimulatesNothingAgainForAParameterOfTheOutput) {
  at(50);
  integrate("speed", {{"shown", {3.0}}});
  EXPECT_NEAR(at(50), 30, 1e-9);
  EXPECT_EQ(steps(), 0);
}

TEST_F(Folding, StartsAPreRollBeforeTheFirstFrameAndReadsItsOriginOnThatFrame) {
  document.frames = {20, 100};
  put("sim",
      {"integral", {{"pre_roll", {1.25}}}, {{"speed", {{"speed"}}}, {"origin", {{"clock"}}}}});
  EXPECT_NEAR(at(20), 2 + 2 * 1.25, 1e-9);
  document.fps = 20;
  EXPECT_NEAR(at(40), 1 + 2 * 2.25, 1e-9);
}

TEST_F(Folding, FeedsAnotherFold) {
  put("twice", {"integral", {}, {{"speed", {{"sim"}}}}});
  EXPECT_NEAR(at(30, "twice"), 3 * 3, 1e-9);
}

TEST_F(Folding, RunsFarWithNoRecursionAndNoRoomInMemory) {
  restart(0);
  EXPECT_NEAR(at(20'000), 4000, 1e-6);
  EXPECT_THAT(errorOf([&] { at(1e8); }), testing::HasSubstr("over a million frames"));
}

TEST_F(Folding, KeepsItsWorkWhenCancelled) {
  std::stop_source stop;
  observer.stop = stop.get_token();
  observer.onProgress = [&](auto&, double) { steps() == 20 && stop.request_stop(); };
  EXPECT_THROW(at(50), Cancelled);
  observer = {};
  EXPECT_NEAR(at(50), 10, 1e-9);
  EXPECT_EQ(steps(), 30);
}

TEST_F(Folding, ResumesFromACheckpointWithItsWarnings) {
  restartWithDisk();
  put("speed", {"constant", {{"value", {2.0, {{0, {-1}, Ease::Step}, {5, {2}}}}}}});
  const double cold = at(47);
  restartWithDisk();
  warnings.clear();
  EXPECT_EQ(evaluator->whereCached({document, 40}, "sim"), Cached::OnDisk);
  EXPECT_EQ(at(47), cold);
  EXPECT_EQ(steps(), 7);
  EXPECT_THAT(warnings, testing::Contains("it went backward"));
}

TEST_F(Folding, RebuildsADamagedCheckpointFromTheOneBefore) {
  restartWithDisk();
  const double cold = at(20);
  for (const DiskCache::Entry& entry : DiskCache({folder / "cache"}).entries()) {
    if (DiskCache::labelOf(entry)->frame == 20) resize_file(entry.path, entry.bytes - 1);
  }
  restartWithDisk();
  EXPECT_EQ(at(20), cold);
  EXPECT_EQ(steps(), 10);
  EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("damaged")));
  EXPECT_FALSE(evaluator->bake({document, 20}, "sim"));
}

TEST_F(Folding, GoesOnWithOneWarningWhenTheDiskFailsButRefusesToBake) {
  evaluator->useDisk({folder.write("file", "") / "cache", 1 << 20});
  EXPECT_NEAR(at(50), 10, 1e-9);
  EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("without checkpoints")));
  EXPECT_THAT(errorOf([&] {
                evaluator->bake({document, 50}, "sim");
              }),
              testing::HasSubstr("Not a directory"));
}

}  // namespace
}  // namespace spindrift::test
