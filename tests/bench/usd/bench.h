// What the parts of the USD benchmark share.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace spindrift::bench {

struct Finished {
  bool succeeded = false;
  std::string output;  ///< both streams
  double peakBytes = 0;
};

Finished runProgram(std::vector<std::string> words);

/// Runs `spindrift export` with a cache in the folder. Throws an Error if it fails.
Finished runExport(const std::filesystem::path& folder, const std::vector<std::string>& words);

/// Exports as usdrecord and Cycles draw them.
void otherRenderers(const std::filesystem::path& folder);

}  // namespace spindrift::bench
