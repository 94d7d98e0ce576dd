// The liquid solver beside Blender's Mantaflow, on one dam break: a tank of 4 m, and a column 1 m
// wide and 2 m high across it. Each is a program of its own that bakes every frame to disk.
//
//   bench_liquid [CELLS...] [--alone]
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "engine/core/atomic_file.h"
#include "engine/core/error.h"
#include "engine/core/read_file.h"
#include "engine/core/resources.h"
#include "tests/bench/harness/measure.h"

namespace spindrift::bench {
namespace {

namespace fs = std::filesystem;

struct Cost {
  double wall = 0, processor = 0, megabytes = 0;
  std::string output;
};

Cost run(std::vector<std::string> words, const fs::path& log) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  const auto began = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child == 0) {
    dup2(open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
    execvp(pointers[0], pointers.data());
    _exit(127);
  }
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, 0, &usage) < 0 || status != 0)
    throw Error(words[0] + " did not run to its end");
  const auto seconds = [](const timeval& t) { return t.tv_sec + 1e-6 * t.tv_usec; };
  return {std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count(),
          seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss * 1024 / 1e6,
          readText(log)};
}

double numberAfter(std::string_view word, const std::string& text) {
  const size_t at = text.find(word);
  if (at == std::string::npos) throw Error(fmt::format("no '{}' was printed", word));
  return std::stod(text.substr(at + word.size()));
}

double megabytesIn(const fs::path& folder) {
  double bytes = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) bytes += static_cast<double>(entry.file_size());
  }
  return bytes / 1e6;
}

void compare(int cells, bool alone, const fs::path& folder) {
  const int frames = cells <= 64 ? 36 : cells <= 128 ? 10 : 3;
  heading(fmt::format("Dam break, {}³ cells, {} frames", cells, frames));
  fs::remove_all(folder);
  const fs::path scene = folder / "dam.spin", cache = folder / "cache", log = folder / "log";
  writeFileAtomically(scene, fmt::format(R"({{"spindrift": 1, "frames": [1, {}], "nodes": {{
      "column": {{"type": "shape.box", "params": {{"center": [0.5, 1, 2], "size": [1, 2, 4]}}}},
      "tank": {{"type": "liquid.tank", "inputs": {{"water": "column"}},
                "params": {{"center": [2, 2, 2], "size": [4, 4, 4], "voxel_size": {}}}}}}}}})",
                                         frames, 4.0 / cells));
  const std::string program = fs::read_symlink("/proc/self/exe").parent_path() / "spindrift";
  const Cost own = run({program, "bake", scene, "--cache", cache, "--quiet"}, log);
  const double disk = megabytesIn(cache);
  figure("Time for a frame", own.wall / frames, "s");
  figure("Processor time for a frame", own.processor / frames, "s");
  figure("Memory", own.megabytes, "MB");
  figure("Disk for a frame", disk / frames, "MB");
  double iterations = 0;
  for (int frame = 2; frame <= frames; ++frame) {
    const Cost info = run({program, "info", scene, "tank", "--frames", std::to_string(frame),
                           "--cache", cache, "--json", "--quiet"},
                          log);
    iterations = std::max(iterations, numberAfter("\"pressure_iterations\":", info.output));
  }
  atMost("Pressure iterations, in the worst step", iterations, 25, "");
  if (alone || cells > 128) return;

  const fs::path script =
      canonical(assetFolder()).parent_path() / "tests/bench/liquid/blender_dam_break.py";
  const Cost peer =
      run({"blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P", script, "--",
           std::to_string(cells), std::to_string(frames), folder / "peer"},
          log);
  // Blender's start-up is left out of its time. Ours is not.
  const double wall = numberAfter("BAKE_WALL", peer.output),
               processor = numberAfter("BAKE_PROCESSOR", peer.output);
  const double peerDisk = megabytesIn(folder / "peer/data");
  figure("Mantaflow's time for a frame", wall / frames, "s");
  figure("Mantaflow's processor time for a frame", processor / frames, "s");
  figure("Mantaflow's memory", peer.megabytes, "MB");
  figure("Of that, Blender's before the bake", numberAfter("IDLE_MEGABYTES", peer.output), "MB");
  figure("Mantaflow's disk for a frame", peerDisk / frames, "MB");
  atLeast("Times faster", wall / own.wall, cells < 128 ? 5 : 10, "x");
  figure("Times less processor time", processor / own.processor, "x");
  atMost("Share of its memory", own.megabytes / peer.megabytes, 0.5, "");
  atMost("Share of its disk", disk / peerDisk, 0.333, "");
}

}  // namespace
}  // namespace spindrift::bench

int main(int count, char** words) {
  std::vector<std::string> sizes(words + 1, words + count);
  const bool alone = std::erase(sizes, "--alone") > 0;
  if (sizes.empty()) sizes = {"32", "64", "128", "256"};
  const auto folder =
      std::filesystem::temp_directory_path() / fmt::format("spindrift-bench-{}", getpid());
  int status = 0;
  try {
    for (const std::string& size : sizes) {
      spindrift::bench::compare(std::stoi(size), alone || size == "32", folder);
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    status = 1;
  }
  std::filesystem::remove_all(folder);
  return status;
}
