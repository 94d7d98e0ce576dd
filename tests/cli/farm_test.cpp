// Output nodes, and the farm with each of its runners. with_slurm.sh runs those that need Slurm.
#include <gmock/gmock.h>

#include <csignal>
#include <fstream>
#include <future>
#include <nlohmann/json.hpp>
#include <thread>

#include "engine/core/read_file.h"
#include "engine/core/subprocess.h"
#include "tests/cli/program.h"

namespace spindrift::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

/// A dam break, meshed in two tiles, with its meshes and a flipbook to deliver.
Json damBreak() {
  return Json::parse(R"({"spindrift": 1, "frames": [1001, 1012], "nodes": {
    "dam": {"type": "shape.box", "params": {"center": [-1, -1, 0], "size": [2, 2, 4]}},
    "tank": {"type": "liquid.tank", "inputs": {"water": "dam"}, "params": {"voxel_size": 0.16}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "tank"}, "params": {"voxel_size": 0.16, "tiles": 2}},
    "cam": {"type": "camera", "params": {"position": [0, 3, 8], "look_at": [0, -1, 0], "resolution": [96, 54]}},
    "meshes": {"type": "output.export", "inputs": {"source": "mesh"}, "params": {"path": "out/water.####.ply"}},
    "movie": {"type": "output.flipbook", "params": {"path": "out/shot.mp4", "samples": 1}}}})");
}

/// A ball that grows on its last frame, which takes no time to mesh.
Json ball() {
  return Json::parse(R"({"spindrift": 1, "frames": [1, 4], "nodes": {
    "ball": {"type": "shape.sphere", "params": {"radius": {"keys": [[3.75, 1], [4, 1.5]]}}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "ball"}, "params": {"voxel_size": 0.25}},
    "meshes": {"type": "output.export", "inputs": {"source": "mesh"}, "params": {"path": "out/ball.#.ply"}}}})");
}

std::map<std::string, std::string> contentsOf(const fs::path& folder) {
  std::map<std::string, std::string> contents;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && !entry.path().filename().native().starts_with('.'))
      contents[entry.path().lexically_relative(folder)] = readBytes(entry.path());
  }
  return contents;
}

bool eventually(const std::function<bool()>& condition) {
  for (int i = 0; i < 60'000 && !condition(); ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return condition();
}

class Outputs : public Program {
 protected:
  void write(const Json& scene) const { folder.write("shot.spin", scene.dump()); }

  Outcome call(const std::string& line) const { return run(line + " --cache cache"); }

  Json statusOf(int job) const {
    return Json::parse(call("farm status --json " + std::to_string(job)).out);
  }

  std::string logOf(int job, int task) const {
    const fs::path log =
        folder / ("cache/jobs/" + std::to_string(job) + "/tasks/" + std::to_string(task) + ".log");
    return fs::exists(log) ? readBytes(log) : "";
  }
};

TEST_F(Outputs, AreBakedAsExportAndRenderWouldWriteThem) {
  Json scene = damBreak();
  scene["nodes"]["movie"]["params"]["path"] = "out/shot.####.png";
  write(scene);
  ASSERT_EQ(call("bake shot.spin --frames 1002-1003").status, 0);
  ASSERT_EQ(run("export shot.spin mesh -o own/water.####.ply --frames 1002-1003").status, 0);
  ASSERT_EQ(run("render shot.spin -o own/shot.####.png --frames 1002-1003 --samples 1").status, 0);
  EXPECT_EQ(contentsOf(folder / "out").size(), 4);
  EXPECT_TRUE(contentsOf(folder / "out") == contentsOf(folder / "own"));
}

TEST_F(Outputs, AreMadeAgainOnlyWhereSomethingHasChanged) {
  write(ball());
  EXPECT_EQ(call("bake shot.spin").out, "meshes: 4 files written\n");
  EXPECT_EQ(call("bake shot.spin").out, "meshes: up to date\n");
  fs::remove(folder / "out/ball.1.ply");
  folder.write("out/ball.2.ply", "scribbled on");
  EXPECT_EQ(call("bake shot.spin").out, "meshes: 2 files written\n");
  const Outcome grown = call(R"(bake shot.spin --set ball.radius={"keys":[[3.75,1],[4,2]]})");
  EXPECT_EQ(grown.out, "meshes: 1 files written\n");
  EXPECT_THAT(grown.err, HasSubstr("ball.4.ply"));
}

TEST_F(Outputs, ThatAreWrongAreRefusedBeforeAnyWork) {
  Json scene = ball();
  write(scene);
  expectRefusal("bake shot.spin --set meshes.path=one.ply", 1, {"'meshes'", "'path'", "####"});
  expectRefusal("submit shot.spin --set meshes.path=a.#.xyz", 1, {"'meshes'", "'path'", ".xyz"});
  expectRefusal("submit shot.spin --set meshes.frames=soon", 1, {"'meshes'", "'frames'", "soon"});
  expectRefusal("submit shot.spin mehs", 1, {"did you mean 'mesh'"});
  expectRefusal("submit shot.spin --on cloud", 2, {"local or slurm"});
  expectRefusal("submit shot.spin --set meshes.path=shot.spin/a.#.ply", 1,
                {"'path'", "not a folder"});
  expectRefusal("submit shot.spin --wedge mesh.tiles=1,2 --wedge mesh.tiles=3,4", 1, {"twice"});
  ASSERT_EQ(run("publish shot.spin --to pub").status, 0);
  expectRefusal("bake pub/v001/scene.spin", 1, {"'meshes'", "published version"});
  expectRefusal("farm status 7", 1, {"no such job"});
  scene["nodes"]["again"] = scene["nodes"]["meshes"];
  write(scene);
  expectRefusal("bake shot.spin", 1, {"'meshes'", "'again' writes it too"});
}

TEST_F(Outputs, AreDescribedByWhatTheyStandFor) {
  write(ball());
  const Json facts = Json::parse(call("info shot.spin meshes --frames 1 --json").out);
  EXPECT_EQ(facts["files"], 4);
  EXPECT_EQ(facts["file"], "ball.1.ply");
  const Outcome wrong = call("info shot.spin meshes --frames 1 --set meshes.path=one.ply");
  EXPECT_EQ(wrong.status, 0);
  EXPECT_THAT(wrong.err, HasSubstr("####"));
}

TEST_F(Outputs, NeverShareAJobNumberWithOneThatWasRemoved) {
  write(ball());
  for (const std::string job : {"1", "2", "3"}) {
    ASSERT_EQ(call("submit shot.spin --plan").status, 0);
    ASSERT_EQ(call("farm clean " + job).status, 0);
    EXPECT_EQ(call("farm status --json").out, "{\"jobs\":[]}\n");
  }
  EXPECT_EQ(contentsOf(folder / "cache/jobs").size(), 1);
}

TEST_F(Outputs, ArePlannedAsCommandsForAnotherScheduler) {
  write(damBreak());
  const Json plan = Json::parse(call("submit shot.spin --plan --batch 6").out);
  std::vector<std::string> steps;
  for (const Json& step : plan["steps"])
    steps.push_back(step["work"].get<std::string>() + step["after"].dump());
  EXPECT_THAT(steps, testing::ElementsAre("simulate[]", "tile[0]", "mesh[1]", "export[1]",
                                          "render[0,2]", "assemble[4]"));
  EXPECT_EQ(plan["tasks"].size(), 1 + 4 + 2 + 2 + 2 + 1);
  EXPECT_FALSE(fs::exists(folder / "out"));

  // The job has its own copy of the scene.
  write(ball());
  const Json small = Json::parse(call("submit shot.spin --plan").out);
  fs::remove(folder / "shot.spin");
  for (const Json& task : small["tasks"]) EXPECT_TRUE(capture(task["command"]).exit.succeeded());
  EXPECT_EQ(contentsOf(folder / "out").size(), 4);
  EXPECT_EQ(statusOf(2)["state"], "done");
}

TEST_F(Outputs, ThatARunningJobWritesAreNotSubmittedWithOtherSettings) {
  Json scene = damBreak();
  scene["frames"][1] = 9000;
  write(scene);
  ASSERT_EQ(call("submit shot.spin meshes --batch 1000 --jobs 1").status, 0);
  const std::string edited =
      "submit shot.spin meshes --frames 1001 --set mesh.voxel_size=0.3 --wait";
  EXPECT_THAT(call(edited).err, HasSubstr("job 1 is still running"));
  EXPECT_EQ(call("farm cancel 1").status, 0);
  EXPECT_EQ(call(edited).status, 0);
}

TEST_F(Outputs, WarnWhereTheFramesAskedForMissThemOrShortenThem) {
  write(damBreak());
  EXPECT_THAT(call("bake shot.spin meshes --set meshes.frames=1001 --frames 1002").err,
              HasSubstr("none of its frames"));
  EXPECT_THAT(call("bake shot.spin movie --frames 1001-1002").err, Not(HasSubstr("alone")));
  EXPECT_THAT(call("bake shot.spin movie --frames 1002").err, HasSubstr("frames 1002 alone"));
}

TEST_F(Outputs, OfAWedgeShareTheWorkThatItDoesNotChange) {
  write(damBreak());
  ASSERT_EQ(
      call("submit shot.spin meshes --frames 1002 --wait --wedge mesh.voxel_size=0.2,0.4").status,
      0);
  const auto made = contentsOf(folder / "out");
  EXPECT_GT(made.at("voxel_size-0.2/water.1002.ply").size(),
            2 * made.at("voxel_size-0.4/water.1002.ply").size());
  const Json steps = statusOf(1)["steps"];
  EXPECT_EQ(std::ranges::count(steps, "simulate", [](const Json& step) { return step["work"]; }),
            1);
}

class Farm : public Outputs, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() == "slurm" && !std::getenv("SPINDRIFT_TEST_CLUSTER"))
      GTEST_SKIP() << "there is no cluster: use tests/cli/with_slurm.sh";
  }

  Outcome submit(const std::string& more) const {
    return call("submit shot.spin --on " + GetParam() + ' ' + more);
  }

  /// Signals the processes that are doing the tasks of this test's job 1.
  int signalTasks(int signal) const {
    const std::string job = (folder / "cache/jobs/1").native() + '\0';
    int count = 0;
    for (const auto& entry : fs::directory_iterator("/proc")) {
      std::string words;
      std::getline(std::ifstream(entry.path() / "cmdline"), words);
      if (words.find(std::string("work\0", 5) + job) == std::string::npos &&
          words.find(std::string("element\0", 8) + job) == std::string::npos) {
        continue;
      }
      count += kill(std::stoi(entry.path().filename()), signal) == 0;
    }
    return count;
  }
};

TEST_P(Farm, GivesTheBytesOfABakeThoughATaskIsKilledAndThenDoesNoMore) {
  write(damBreak());
  ASSERT_EQ(run("bake shot.spin").status, 0);
  fs::rename(folder / "out", folder / "baked");

  auto job = std::async([&] { return submit("--wait --batch 6"); });
  ASSERT_TRUE(eventually([&] { return logOf(1, 0).find("1002 is done") != std::string::npos; }));
  ASSERT_EQ(signalTasks(SIGKILL), 1);
  const Outcome outcome = job.get();
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(statusOf(1)["tasks"][0]["failures"].size(), 1);
  EXPECT_THAT(logOf(1, 0), HasSubstr("1002 was done already"));
  EXPECT_THAT(logOf(1, 0), HasSubstr("1012 is done"));
  EXPECT_EQ(contentsOf(folder / "out").size(), 13);
  EXPECT_TRUE(contentsOf(folder / "out") == contentsOf(folder / "baked"));

  const auto written = fs::last_write_time(folder / "out/shot.mp4");
  EXPECT_THAT(submit("--wait").out, HasSubstr("up to date"));
  EXPECT_FALSE(fs::exists(folder / "cache/jobs/2"));
  EXPECT_EQ(fs::last_write_time(folder / "out/shot.mp4"), written);
}

TEST_P(Farm, ReportsATaskThatKeepsFailingAndGivesUpOnThoseThatNeedIt) {
  write(damBreak());
  const Outcome outcome =
      submit("meshes --wait --attempts 2 --frames 1001 --set tank.voxel_size=0.0002");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("task 0 (simulate tank 1001) failed 2 times"));
  EXPECT_THAT(outcome.err, HasSubstr("node 'tank', parameter 'voxel_size'"));
  EXPECT_THAT(outcome.err, HasSubstr("1 failed, 3 blocked"));
  EXPECT_EQ(statusOf(1)["state"], "failed");
  EXPECT_EQ(logOf(1, 1), "");
  EXPECT_THAT(call("farm log 1 0").out, HasSubstr("voxel_size"));
}

TEST_P(Farm, IsCancelledAndRetriedAndIsNotSubmittedTwice) {
  write(damBreak());
  const std::string work = "tank --frames 1001-1006";
  ASSERT_EQ(submit(work).status, 0);
  ASSERT_TRUE(eventually([&] { return logOf(1, 0).find("task 0") != std::string::npos; }));
  ASSERT_EQ(signalTasks(SIGSTOP), 1);
  EXPECT_THAT(submit(work).out, HasSubstr("job 1 is doing this work already"));
  EXPECT_THAT(call("farm retry").err, HasSubstr("is running"));
  auto cancelled = std::async([&] { return call("farm cancel"); });
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "cache/jobs/1/cancelled"); }));
  signalTasks(SIGTERM);
  signalTasks(SIGCONT);
  EXPECT_THAT(cancelled.get().out, HasSubstr("cancelled: 0 of 1"));
  EXPECT_EQ(signalTasks(0), 0);
  EXPECT_EQ(call("farm wait").status, 1);

  EXPECT_EQ(call("farm retry").status, 0);
  EXPECT_EQ(call("farm wait").out, "job 1 done: 1 of 1 tasks done\n");
  EXPECT_EQ(call("farm clean").status, 0);
  EXPECT_FALSE(fs::exists(folder / "cache/jobs/1"));
}

TEST_P(Farm, TakesNamesAndPathsAsText) {
  const std::string nasty = "a \"b' $(touch pwned) `touch pwned`;\n#SBATCH --wrong \\ %j";
  Json scene = ball();
  scene["frames"] = {-3, 3};  // More than the test cluster's longest array.
  scene["nodes"][nasty] = scene["nodes"]["meshes"];
  scene["nodes"][nasty]["params"]["path"] = "it's $(touch pwned)\n/b.$F.ply";
  scene["nodes"].erase("meshes");
  fs::create_directory(folder / nasty);
  folder.write(nasty + "/shot.spin", scene.dump());
  const Outcome outcome = run({"submit", nasty + "/shot.spin", nasty, "--on", GetParam(), "--wait",
                               "--batch", "1", "--cache", nasty + "/cache"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(contentsOf(folder / nasty / "it's $(touch pwned)\n").size(), 7);
  EXPECT_THAT(files(), Not(testing::Contains(testing::EndsWith("pwned"))));
}

INSTANTIATE_TEST_SUITE_P(, Farm, testing::Values("local", "slurm"),
                         [](const auto& test) { return test.param; });

TEST_F(Outputs, OnSlurmWithNoSlurmAreRefusedAndLeaveNoJob) {
  write(ball());
  const Outcome outcome =
      run({"submit", "shot.spin", "--on", "slurm", "--cache", "cache"}, {"PATH=/nowhere"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("Slurm cannot be used"));
  EXPECT_FALSE(fs::exists(folder / "cache/jobs/1"));
}

}  // namespace
}  // namespace spindrift::test
