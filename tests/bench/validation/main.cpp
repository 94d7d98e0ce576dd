// Runs the liquid's validation scenes at full size, and plots them into out/validation.
//
//   bench_validation [CASE...] [--small] [node.param=VALUE...]
#include <cstdio>
#include <ctime>

#include "engine/core/atomic_file.h"
#include "engine/core/error.h"
#include "tests/bench/harness/measure.h"
#include "tests/bench/validation/plot.h"

int main(int count, char** words) try {
  using namespace spindrift;
  std::vector<std::string> names, assignments;
  for (int i = 1; i < count; ++i) {
    (std::string(words[i]).find('=') == std::string::npos ? names : assignments)
        .emplace_back(words[i]);
  }
  const bool small = std::erase(names, "--small") > 0;
  for (const validation::Case& each : validation::cases()) {
    if (!names.empty() && std::ranges::count(names, each.name) == 0) continue;
    const bool runs = !each.needsData || validation::hasReferenceData();
    bench::heading(each.name + (runs ? "" : ": skipped, since ../shared/reference is absent"));
    if (!runs) continue;
    validation::Variation variation = small ? each.small : validation::Variation();
    variation.assignments.insert(variation.assignments.end(), assignments.begin(),
                                 assignments.end());
    const std::clock_t began = std::clock();
    const validation::Outcome outcome = each.run(variation);
    for (const auto& [name, value, tolerance, unit] : outcome.figures) {
      bench::atMost(name + (value < 0 ? " (under)" : ""), std::abs(value), tolerance, unit);
    }
    bench::figure("Processor time", static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC,
                  "s");
    writeFileAtomically("out/validation/" + each.name + ".svg", validation::plotOf(outcome));
  }
} catch (const spindrift::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
