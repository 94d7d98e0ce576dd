#include "tests/bench/harness/blender.h"

#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "engine/core/parallel.h"
#include "engine/core/resources.h"
#include "engine/core/text.h"

namespace spindrift::bench {

std::optional<double> blenderSeconds(std::string_view script) {
  const auto path = canonical(assetFolder()).parent_path() / "tests/bench" / script;
  setenv("PEER_SCRIPT", path.c_str(), 1);
  const std::string command = fmt::format(
      R"(blender -b --factory-startup -t {} -P "$PEER_SCRIPT" 2>/dev/null)", threadCount());
  const std::unique_ptr<FILE, decltype(&pclose)> output(popen(command.c_str(), "r"), pclose);
  std::optional<double> seconds;
  for (std::array<char, 256> line{}; output && fgets(line.data(), line.size(), output.get());) {
    const std::vector<std::string_view> words = splitWords(line.data());
    if (words.size() == 2 && words[0] == "seconds") seconds = parseNumber(words[1]);
  }
  if (!seconds) fmt::print("  Blender could not be run, so there is no comparison.\n");
  return seconds;
}

}  // namespace spindrift::bench
