// Runs the built program as a user would, with no display.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/support/files.h"

namespace spindrift::test {

struct Outcome {
  int status = 0;
  std::string out, err;
};

class Program : public testing::Test {
 protected:
  /// Runs in the scratch folder. `prefix` is a command that runs the program, such as `env A=1`.
  Outcome run(const std::vector<std::string>& words,
              const std::vector<std::string>& prefix = {}) const;

  /// The same for a line of words that hold no spaces.
  Outcome run(std::string_view line) const;

  /// Runs another program there.
  Outcome runOther(std::vector<std::string> call) const;

  /// Writes shot.spin, of frames 1 to 3, with these members of "nodes".
  void writeScene(const std::string& nodes) const;

  /// The names of the files under the scratch folder.
  std::vector<std::string> files() const;

  /// Expects the call to exit with `status`, one line that has all of `words`, and no new file.
  void expectRefusal(std::string_view line, int status,
                     const std::vector<std::string>& words) const;

  ScratchFolder folder;
};

/// A light sea with a ball in it, meshed for a small camera: sea, ball, water, cam, mesh.
inline const std::string kSmallShot = R"(
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 6}},
    "ball": {"type": "shape.sphere", "params": {"radius": 2}},
    "water": {"type": "levelset.union", "inputs": {"surfaces": ["sea", "ball"]}},
    "cam": {"type": "camera", "params": {"resolution": [160, 90], "far": 500}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}})";

}  // namespace spindrift::test
