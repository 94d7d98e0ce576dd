// What generated a cache entry: the graph upstream of its node. A key says only that two results
// differ; two stamps say why.
#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "engine/core/hash.h"

namespace spindrift {

class KeyMaker;
class Settings;
struct Document;
struct Registry;

struct Stamp {
  struct Setting {
    std::string name;
    std::string text;  ///< its value at the frame, shortened for people
    Key value;         ///< of that value, or of a file's contents
    Key curve;         ///< of its keys
    bool isFile = false;

    auto fields() { return std::tie(name, text, value, curve, isFile); }
  };

  struct Wire {
    uint32_t step = 0, output = 0;
  };

  struct Input {
    std::string name;
    std::vector<Wire> wires;

    auto fields() { return std::tie(name, wires); }
  };

  /// A node. Its name is only for people: steps are matched by their places in the graph.
  struct Step {
    std::string name, type;
    int version = 0;
    Key key;
    std::vector<Setting> settings;
    std::vector<Input> inputs;

    auto fields() { return std::tie(name, type, version, key, settings, inputs); }
  };

  std::string scene;  ///< the file, if it had one
  double fps = 0, firstFrame = 0;
  std::vector<Step> steps;  ///< the entry's own node first

  auto fields() { return std::tie(scene, fps, firstFrame, steps); }
};

/// For a node whose key can be made at that frame.
Stamp makeStamp(const Document& document, const Registry& registry, const Settings& settings,
                KeyMaker& keys, const std::string& node, double frame);

}  // namespace spindrift
