// Blender as a peer.
#pragma once

#include <optional>
#include <string_view>

namespace spindrift::bench {

/// Runs a script under tests/bench on our number of threads, and gives the time on the line
/// "seconds TIME" that it prints. If there is none, it says so and gives nothing.
std::optional<double> blenderSeconds(std::string_view script);

}  // namespace spindrift::bench
