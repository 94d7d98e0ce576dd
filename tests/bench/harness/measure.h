// Timing and reporting for the benchmarks. A claim is a ratio between two sides of one run.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace spindrift::bench {

/// The median wall time of each job in seconds. The jobs take turns, after one round to warm up,
/// so that a drift in the machine's speed falls on all of them alike.
std::vector<double> timeInTurns(int rounds, const std::vector<std::function<void()>>& jobs);

/// The most memory that this process has held, in bytes.
double peakMemory();

void heading(std::string_view title);

/// Prints a measured figure.
void figure(std::string_view name, double value, std::string_view unit);

/// Prints a figure beside its target, and whether it is met.
void atMost(std::string_view name, double value, double target, std::string_view unit);
void atLeast(std::string_view name, double value, double target, std::string_view unit);

}  // namespace spindrift::bench
