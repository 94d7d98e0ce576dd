#include "engine/graph/playback.h"

#include <gmock/gmock.h>

#include <atomic>

#include "engine/graph/disk_cache.h"
#include "engine/graph/edits.h"
#include "engine/graph/fold.h"
#include "engine/graph/lock.h"
#include "tests/graph/toy_nodes.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

struct Trip {
  std::shared_ptr<const ToyNumber> speed;
  double failsAfter = 1e9;
};

std::atomic<int>& tripSteps() {
  static std::atomic<int> count = 0;
  return count;
}

double travel(const Interval<Trip>& interval) {
  return interval.at(interval.from).speed->value * (interval.to - interval.from);
}

/// The toy nodes, and "trip", which adds up a speed. Retiming a number adds a thousand times its
/// speed.
const Registry& tripNodes() {
  static const Registry all = [] {
    const Fold<Trip, ToyNumber> fold{
        [](const Interval<Trip>&, const Context&) { return ToyNumber{0}; },
        [](ToyNumber state, const Interval<Trip>& interval, const Context&) {
          if (interval.to > interval.settingsAt(interval.to).failsAfter)
            throw Error("it broke down");
          ++tripSteps();
          return ToyNumber{state.value + travel(interval)};
        },
        [](const ToyNumber& state, const Interval<Trip>& interval, const Context&) {
          return Outputs{makeValue(ToyNumber{state.value + travel(interval)})};
        }};
    Registry made = toyNodes();
    made.types.push_back(Declare<Trip>("trip", "")
                             .input("speed", &Trip::speed, {})
                             .param("fails_after", &Trip::failsAfter, {})
                             .output<ToyNumber>("number")
                             .fold(fold));
    const std::vector<Retiming> retimings{
        {kKindOf<ToyNumber>, [](const Value& value, const Retime& retime) {
           return makeValue(ToyNumber{value.as<ToyNumber>()->value + 1000 * retime.speed});
         }}};
    return withPlayback(made, retimings);
  }();
  return all;
}

/// "it" goes a metre each frame from frame 101 to 120.
class Played : public testing::Test {
 protected:
  Played() {
    const auto path =
        folder.write("a/shot.spin", R"({"spindrift": 1, "fps": 10, "frames": [101, 120], "nodes": {
        "speed": {"type": "constant", "params": {"value": 10}},
        "it": {"type": "trip", "inputs": {"speed": "speed"}},
        "after": {"type": "sum", "inputs": {"terms": ["it"]}}}})");
    document = loadScene(path, tripNodes()).document;
  }

  void set(const std::string& assignment) {
    document = applyAssignment(document, tripNodes(), assignment);
  }
  double at(double frame, const std::string& node = "after") {
    return evaluator->evaluate<ToyNumber>({document, frame}, {node})->value;
  }

  fs::path lock() {
    const fs::path file = writeLock(*evaluator, {document}, "it", lockFolderOf(document.file));
    document = withLock(document, tripNodes(), "it", file);
    evaluator.emplace(tripNodes());
    tripSteps() = 0;
    return file;
  }

  ScratchFolder folder;
  Document document;
  std::optional<Evaluator> evaluator{std::in_place, tripNodes()};
};

TEST_F(Played, ARetimedSimulationShowsOtherFramesWithoutAStep) {
  EXPECT_NEAR(at(120), 19, 1e-9);
  tripSteps() = 0;
  set("it.playback_speed=0.5");
  EXPECT_NEAR(at(101), 500, 1e-6);
  EXPECT_NEAR(at(110), 504.5, 1e-6);
  set("it.playback_offset=900");
  EXPECT_NEAR(at(110), 19, 1e-6);
  set("it.playback_offset=3");
  EXPECT_NEAR(at(110), 507.5, 1e-6);
  set(R"(it.playback_speed={"keys": [[101, 1, "linear"], [111, 0]]})");
  EXPECT_NEAR(at(120), 8, 1e-6);
  EXPECT_EQ(evaluator->whereCached({document, 500}, "it"), Cached::InMemory);
  EXPECT_EQ(tripSteps(), 0);
}

TEST_F(Played, ALockOutlivesEditsTheCacheAndAMove) {
  evaluator->useDisk({folder / "cache", 1 << 20});
  lock();
  DiskCache({folder / "cache", 1 << 20}).prune(0);
  const Key key = evaluator->key({document, 110}, "after");
  set("speed.value=99");
  set("it.fails_after=0");
  EXPECT_EQ(evaluator->key({document, 110}, "after"), key);
  document = renameNode(removeNode(document, tripNodes(), "speed"), "it", "renamed");
  saveScene(document, tripNodes(), document.file);
  fs::rename(folder / "a", folder / "b");
  document = loadScene(folder / "b/shot.spin", tripNodes()).document;

  EXPECT_NEAR(at(110.5), 9.5, 1e-6);
  EXPECT_NEAR(at(300), 19, 1e-9);
  EXPECT_NEAR(at(1), 0, 1e-9);
  EXPECT_TRUE(evaluator->isBaked({document, 115}, "renamed"));
  document.fps = 20;
  EXPECT_NEAR(at(220), 9, 1e-9);
  EXPECT_EQ(tripSteps(), 0);
}

TEST_F(Played, ALockCanBeRetimedAndReleased) {
  set("it.playback_speed=2");
  const fs::path file = lock();
  set("speed.value=20");
  EXPECT_NEAR(at(105), 2008, 1e-6);
  document = withLock(document, tripNodes(), "it", {});
  EXPECT_NEAR(at(105), 2016, 1e-6);
  EXPECT_TRUE(fs::exists(file));
}

TEST_F(Played, ADamagedLockSaysSoAndIsNeverSimulatedOver) {
  const fs::path frame = lock().parent_path() / "state.00005.spinlock";
  fs::resize_file(frame, fs::file_size(frame) - 1);
  EXPECT_THAT(errorOf([&] { at(106); }),
              testing::AllOf(HasSubstr("'it', parameter 'lock_file'"), HasSubstr("damaged")));
  EXPECT_TRUE(fs::exists(frame));
  EXPECT_NEAR(at(107), 6, 1e-9);
  set("it.lock_file=shot.spin");
  EXPECT_THAT(errorOf([&] { at(107); }), HasSubstr("is not a lock"));
}

TEST_F(Played, ALockThatFailsLeavesNothing) {
  set("it.fails_after=11");
  EXPECT_THAT(errorOf([&] { lock(); }), HasSubstr("it broke down"));
  EXPECT_FALSE(fs::exists(lockFolderOf(document.file)));
  EXPECT_THAT(errorOf([&] { writeLock(*evaluator, {document}, "speed", folder.path()); }),
              HasSubstr("no simulation"));
}

}  // namespace
}  // namespace spindrift::test
