#include "engine/core/memory.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <optional>

#include "engine/core/text.h"

namespace spindrift {
namespace {

/// The number that follows `label` in a kernel file, or its first word if there is no label.
std::optional<double> kernelNumber(const std::string& path, std::string_view label = "") {
  std::ifstream file(path);
  std::string word;
  while (!label.empty() && word != label && file) file >> word;
  return file >> word ? parseNumber(word) : std::nullopt;
}

std::string controlGroupFolder() {
  std::ifstream file("/proc/self/cgroup");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("0::")) return "/sys/fs/cgroup" + line.substr(3);
  }
  return "/sys/fs/cgroup";
}

}  // namespace

size_t availableMemory() {
  const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
  double bytes = page * static_cast<double>(sysconf(_SC_PHYS_PAGES));
  const auto allow = [&](double limit) { bytes = std::clamp(limit, 0.0, bytes); };

  if (const auto kilobytes = kernelNumber("/proc/meminfo", "MemAvailable:")) {
    allow(*kilobytes * 1024);
  }
  const std::string group = controlGroupFolder();
  if (const auto limit = kernelNumber(group + "/memory.max")) {
    allow(*limit - kernelNumber(group + "/memory.stat", "anon").value_or(0));
  }
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    allow(static_cast<double>(limit.rlim_cur) -
          page * kernelNumber("/proc/self/statm").value_or(0));
  }
  if (const char* setting = std::getenv("SPINDRIFT_MEMORY_MB")) {
    if (const auto megabytes = parseNumber(setting)) allow(*megabytes * 1e6);
  }
  return static_cast<size_t>(bytes);
}

std::string formatBytes(double bytes) {
  for (const char* unit : {"B", "kB", "MB", "GB", "TB"}) {
    if (bytes < 999.5) return fmt::format("{:.3g} {}", bytes, unit);
    bytes /= 1000;
  }
  return fmt::format("{:.3g} PB", bytes);
}

}  // namespace spindrift
