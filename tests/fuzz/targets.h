// Every parser of ours as a function of bytes, for the fuzzer and for the tests that replay it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/geometry/mesh.h"

namespace spindrift::test {

struct FuzzTarget {
  std::string name;
  /// Returns, or throws an Error. Anything else is a fault: it aborts if what was read is unsound.
  std::function<void(std::string_view bytes)> read;
  /// Small inputs that it accepts, from which the fuzzer starts.
  std::vector<std::string> seeds;
};

const std::vector<FuzzTarget>& fuzzTargets();

/// Throws an Error that lists the names.
const FuzzTarget& fuzzTarget(std::string_view name);

// For the files that define targets.

std::vector<FuzzTarget> meshTargets();
std::vector<FuzzTarget> tableTargets();
std::vector<FuzzTarget> sceneTargets();
std::vector<FuzzTarget> storeTargets();

/// Writes a file in a folder that lasts as long as the process, and returns its path.
std::filesystem::path scratchFile(std::string_view name, std::string_view bytes);

/// Aborts unless positions are finite, faces use them, and attributes have a value for each.
void ensureSound(const Mesh& mesh);

/// Two triangles, with an attribute of each type.
Mesh seedMesh();

}  // namespace spindrift::test
