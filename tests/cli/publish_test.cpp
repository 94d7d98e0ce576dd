#include <gmock/gmock.h>

#include <future>
#include <nlohmann/json.hpp>

#include "engine/core/hash.h"
#include "engine/core/read_file.h"
#include "tests/cli/program.h"

namespace spindrift::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using testing::HasSubstr;

class Publishing : public Program {
 protected:
  Json manifestOf(const std::string& version) const {
    return Json::parse(readBytes(folder / "pub" / version / "manifest.json"));
  }

  /// A triangle at this height.
  static std::string obj(int y) {
    const std::string height = std::to_string(y);
    return "v 0 " + height + " 0\nv 0 " + height + " 1\nv 1 " + height + " 0\nf 1 2 3\n";
  }
};

TEST_F(Publishing, GivesAVersionThatWorksWithItsSourceGone) {
  fs::create_directories(folder / "work/scenes");
  fs::create_directories(folder / "work/take #2");
  for (const int frame : {0, 1, 2, 3, 9})
    folder.write("work/take #2/sail.000" + std::to_string(frame) + ".obj", obj(frame));
  folder.write("work/take #2/other.0001.obj", obj(7));
  fs::copy(sourcePath("assets/examples/buoy"), folder / "work/buoy");
  folder.write("work/scenes/shot.spin", R"({"spindrift": 1, "frames": [1, 3], "nodes": {
      "sail": {"type": "file.mesh", "params": {"path": "../take #2/sail.####.obj"}},
      "sea": {"type": "ocean.buoy", "params": {"path": "$BUOYS/example.data_spec"}},
      "hull": {"type": "file.mesh", "params": {"path": "../take #2/other.0001.obj"}},
      "dam": {"type": "shape.box", "params": {"center": [-1, -1, 0], "size": [2, 2, 4]}},
      "tank": {"type": "liquid.tank", "inputs": {"water": "dam", "colliders": ["hull"]}, "params": {"voxel_size": 0.4}},
      "cam": {"type": "camera", "params": {"resolution": [64, 36], "far": 200}},
      "mesh": {"type": "water.mesh", "inputs": {"surface": "sea", "camera": "cam"}, "params": {"band_threshold": 2.5}}}})");
  const std::vector<std::string> buoys{"BUOYS=" + (folder / "work/buoy").native()};
  const std::string scene = "work/scenes/shot.spin", note = "It's \"calmer\"\n$(rm -r pub)";
  ASSERT_EQ(run({"lock", scene, "tank"}, buoys).status, 0);
  for (const std::string node : {"sail", "mesh", "tank"}) {
    ASSERT_EQ(run({"export", scene, node, "--frames", "3", "-o", node + ".ply"}, buoys).status, 0);
  }
  const Outcome outcome =
      run({"publish", scene, "--to", "pub", "-m", note, "--author", "FX"}, buoys);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, testing::EndsWith("pub/v001\n"));

  const Json manifest = manifestOf("v001");
  EXPECT_EQ(manifest["note"], note);
  EXPECT_EQ(manifest["author"], "FX");
  EXPECT_EQ(manifest["band_threshold"], 2.5);
  int sails = 0;
  for (const auto& file : manifest["files"].items()) {
    const fs::path path = folder / "pub/v001" / file.key();
    EXPECT_EQ(file.value()["xxh128"], hashFile(path).hex());
    EXPECT_EQ(fs::status(path).permissions() & fs::perms::owner_write, fs::perms::none);
    sails += path.filename().native().starts_with("sail.");
  }
  EXPECT_EQ(sails, 5);

  fs::remove_all(folder / "work");
  fs::rename(folder / "pub", folder / "moved");
  for (const std::string node : {"sail", "mesh", "tank"}) {
    const Outcome again = run("export moved/v001/scene.spin " + node + " --frames 3 -o again.ply");
    ASSERT_EQ(again.status, 0) << again.err;
    EXPECT_TRUE(readBytes(folder / "again.ply") == readBytes(folder / (node + ".ply"))) << node;
  }
}

TEST_F(Publishing, ManyAtOnceGetAVersionEach) {
  writeScene(kSmallShot);
  std::vector<std::future<Outcome>> calls(6);
  for (size_t i = 0; i < calls.size(); ++i) {
    calls[i] =
        std::async([&, i] { return run("publish shot.spin --to pub -m " + std::to_string(i)); });
  }
  for (size_t i = 0; i < calls.size(); ++i) {
    const std::string path = calls[i].get().out, version = path.substr(path.size() - 5, 4);
    EXPECT_EQ(manifestOf(version)["note"], std::to_string(i));
    EXPECT_EQ(manifestOf(version)["version"], std::stoi(version.substr(1)));
  }
  EXPECT_EQ(files().size(), 1 + 2 * calls.size());
}

TEST_F(Publishing, ThatFailsOrIsKilledLeavesNoVersion) {
  writeScene(R"("hull": {"type": "file.mesh", "params": {"path": "hull.obj"}})");
  expectRefusal("publish shot.spin --to pub", 1, {"'hull'", "hull.obj"});
  folder.write("hull.obj", obj(1) + '#' + std::string(100'000, 'x'));
  const Outcome full = run({"publish", "shot.spin", "--to", "pub"}, {"prlimit", "--fsize=5000"});
  EXPECT_THAT(full.err, HasSubstr("cannot be copied"));
  EXPECT_TRUE(fs::is_empty(folder / "pub"));

  // This is what a kill leaves. It is no version, and goes once nobody can be at work on it.
  fs::create_directories(folder / "pub/.staging-0/files");
  fs::last_write_time(folder / "pub/.staging-0",
                      fs::file_time_type::clock::now() - std::chrono::hours(1));
  expectRefusal("versions pub", 1, {"no published version"});
  EXPECT_THAT(run("publish shot.spin --to pub").out, HasSubstr("v001"));
  EXPECT_FALSE(fs::exists(folder / "pub/.staging-0"));
  expectRefusal("publish shot.spin --to pub/v001", 1, {"never changes"});
}

TEST_F(Publishing, ListsWhatEachVersionChangedAndFindsDamage) {
  writeScene(kSmallShot + R"(, "hull": {"type": "file.mesh", "params": {"path": "hull.obj"}})");
  folder.write("hull.obj", obj(1));
  run("publish shot.spin --to pub");
  run("publish shot.spin --to pub --set sea.wind_speed=9");
  folder.write("hull.obj", obj(2));
  run("publish shot.spin --to pub --set sea.wind_speed=9");
  const Json versions = Json::parse(run("versions pub --json --verify").out)["versions"];
  EXPECT_EQ(versions[1]["changes"], Json({"sea.wind_speed from 6 to 9"}));
  EXPECT_EQ(versions[2]["changes"], Json({"hull.path reads a new hull.obj"}));
  const auto hullOf = [&](const std::string& version) {
    return folder / "pub" / version / manifestOf(version)["files"].begin().key();
  };
  EXPECT_TRUE(fs::equivalent(hullOf("v001"), hullOf("v002"))) << "the same file takes room once";

  fs::remove(hullOf("v003"));
  const Outcome damaged = run("versions pub --verify");
  EXPECT_EQ(damaged.status, 1);
  EXPECT_THAT(damaged.out, HasSubstr("hull.obj: "));
}

TEST_F(Publishing, SetsOffAFirstPassAndRebuildsOnlyWhatHasChanged) {
  writeScene(R"("sea": {"type": "ocean.swell"}, "look": {"type": "water.look"},
      "boat": {"type": "prop.canoe"},
      "cam": {"type": "camera", "params": {"resolution": [64, 36], "far": 200}})");
  const std::string publish =
      "publish shot.spin --to pub --then all --wait --frames 1 --cache cache";
  const auto worksOf = [&](const std::string& job) {
    std::set<std::string> works;
    const Json status = Json::parse(run("farm status --json --cache cache " + job).out);
    for (const Json& step : status["steps"]) works.insert(step["work"]);
    return works;
  };
  const Outcome first = run(publish);
  ASSERT_EQ(first.status, 0) << first.err;
  EXPECT_THAT(worksOf("1"),
              testing::ElementsAre("assemble", "export", "mesh", "render", "simulate"));
  EXPECT_THAT(readBytes(folder / "pub/fx/v001/fx.spin"), HasSubstr("liquid.region"));
  EXPECT_THAT(files(), testing::IsSupersetOf(
                           {"pub/fx/v001/flipbook.mp4", "pub/fx/v001/previews/water.0001.ply"}));

  ASSERT_EQ(run(publish + " --set look.exposure=1").status, 0);
  EXPECT_THAT(worksOf("2"), testing::ElementsAre("assemble", "export", "render"));
}

}  // namespace
}  // namespace spindrift::test
