#include "tests/bench/harness/measure.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace spindrift::bench {
namespace {

void row(std::string_view name, double value, std::string_view unit, std::string_view remark) {
  fmt::print("  {:<58}{:>10.4g} {:<5} {}\n", name, value, unit, remark);
  std::fflush(stdout);
}

const char* verdict(bool met) { return met ? "met" : "MISSED"; }

}  // namespace

std::vector<double> timeInTurns(int rounds, const std::vector<std::function<void()>>& jobs) {
  using Clock = std::chrono::steady_clock;
  std::vector<std::vector<double>> times(jobs.size());
  for (int round = -1; round < rounds; ++round) {
    for (size_t i = 0; i < jobs.size(); ++i) {
      const auto start = Clock::now();
      jobs[i]();
      const std::chrono::duration<double> elapsed = Clock::now() - start;
      if (round >= 0) times[i].push_back(elapsed.count());
    }
  }
  std::vector<double> medians;
  for (auto& series : times) {
    std::ranges::sort(series);
    medians.push_back(series[series.size() / 2]);
  }
  return medians;
}

double peakMemory() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return 1024.0 * static_cast<double>(usage.ru_maxrss);
}

void heading(std::string_view title) { fmt::print("\n{}\n", title); }

void figure(std::string_view name, double value, std::string_view unit) {
  row(name, value, unit, "");
}

void atMost(std::string_view name, double value, double target, std::string_view unit) {
  row(name, value, unit, fmt::format("at most {}: {}", target, verdict(value <= target)));
}

void atLeast(std::string_view name, double value, double target, std::string_view unit) {
  row(name, value, unit, fmt::format("at least {}: {}", target, verdict(value >= target)));
}

}  // namespace spindrift::bench
