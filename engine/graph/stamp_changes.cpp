#include "engine/graph/stamp_changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/graph/document.h"

namespace spindrift {
namespace {

using Step = Stamp::Step;
using Wires = std::vector<Stamp::Wire>;

std::string fromTo(const auto& before, const auto& now) {
  return fmt::format("changed from {} to {}", before, now);
}

std::string describe(const Stamp::Setting& before, const Stamp::Setting& now) {
  if (before.text != now.text && !before.text.empty() && !now.text.empty()) {
    return fromTo(before.text, now.text);
  }
  return now.isFile ? fmt::format("names a file, {}, whose contents changed", now.text) : "changed";
}

std::string namesOf(const Stamp& stamp, const Wires& wires) {
  std::vector<std::string> names;
  for (const Stamp::Wire& wire : wires) {
    const std::string output = wire.output > 0 ? fmt::format(" (output {})", wire.output + 1) : "";
    names.push_back("'" + stamp.steps[wire.step].name + "'" + output);
  }
  return names.empty() ? "nothing" : join(names, ", ");
}

bool isWhole(const Stamp& stamp) {
  for (const Step& step : stamp.steps) {
    for (const Stamp::Input& input : step.inputs) {
      for (const Stamp::Wire& wire : input.wires) {
        if (wire.step >= stamp.steps.size()) return false;
      }
    }
  }
  return !stamp.steps.empty();
}

struct Comparison {
  const Stamp &before, &now;
  const Document& document;
  std::vector<Change> changes;
  /// Keys that leave the value at this frame alone. They matter only to what reads other frames.
  std::vector<Change> doubtful;
  std::set<std::pair<uint32_t, uint32_t>> compared;

  void compare(uint32_t first, uint32_t second) {
    if (!compared.emplace(first, second).second) return;
    const Step &old = before.steps[first], &step = now.steps[second];
    if (old.version != step.version) {
      changes.push_back({step.name, "", "is computed differently by this version of Spindrift"});
    }
    for (const Stamp::Setting& setting : step.settings) {
      const auto was = std::ranges::find(old.settings, setting.name, &Stamp::Setting::name);
      if (was == old.settings.end()) continue;
      if (was->value != setting.value) {
        changes.push_back({step.name, setting.name, describe(*was, setting)});
      } else if (was->curve != setting.curve) {
        doubtful.push_back({step.name, setting.name, "has other keys"});
      }
    }
    for (const Stamp::Input& input : step.inputs) {
      const auto was = std::ranges::find(old.inputs, input.name, &Stamp::Input::name);
      if (was != old.inputs.end()) compareInput(step, input, was->wires);
    }
  }

  void compareInput(const Step& step, const Stamp::Input& input, const Wires& was) {
    const Wires& wires = input.wires;
    const auto isSame = [&](const Stamp::Wire& a, const Stamp::Wire& b) {
      const Step &old = before.steps[a.step], &today = now.steps[b.step];
      // A node that goes by a new name, while the old name is still in use, is another node.
      const bool replaced =
          old.key != today.key && old.name != today.name && document.find(old.name);
      return a.output == b.output && old.type == today.type && !replaced;
    };
    if (!std::ranges::equal(was, wires, isSame)) {
      changes.push_back({step.name, input.name,
                         fmt::format("was wired to {}, and is now wired to {}",
                                     namesOf(before, was), namesOf(now, wires))});
      return;
    }
    for (size_t i = 0; i < wires.size(); ++i) compare(was[i].step, wires[i].step);
  }
};

}  // namespace

std::string Change::subject() const {
  return node + (node.empty() || param.empty() ? "" : ".") + param;
}

std::vector<Change> changesBetween(const Stamp& before, const Stamp& now,
                                   const Document& document) {
  if (!isWhole(before)) throw Error("a cache entry's stamp is damaged");
  Comparison comparison{before, now, document};
  if (before.fps != now.fps) comparison.changes.push_back({"", "fps", fromTo(before.fps, now.fps)});
  if (before.firstFrame != now.firstFrame) {
    comparison.doubtful.push_back(
        {"", "the first frame", fromTo(before.firstFrame, now.firstFrame)});
  }
  comparison.compare(0, 0);

  std::vector<Change> changes;
  for (Change& change : comparison.changes.empty() ? comparison.doubtful : comparison.changes) {
    if (std::ranges::count(changes, change.text(), &Change::text) == 0) {
      changes.push_back(std::move(change));
    }
  }
  return changes;
}

}  // namespace spindrift
