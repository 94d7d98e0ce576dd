#include <fmt/core.h>

#include <map>
#include <memory>
#include <nlohmann/json.hpp>

#include "app/command.h"
#include "engine/core/math.h"
#include "engine/core/memory.h"
#include "engine/graph/disk_cache.h"

namespace spindrift {
namespace {

struct Given {
  std::string action, limit;
  bool json = false;
};

/// The entries of one node.
struct Group {
  size_t entries = 0;
  uint64_t bytes = 0;
  double first = HUGE_VAL, last = -HUGE_VAL;
};

void list(const DiskCache& cache, bool asJson, Console& console) {
  std::map<std::tuple<std::string, std::string, bool>, Group> groups;
  const std::vector<DiskCache::Entry> entries = cache.entries();
  uint64_t total = 0;
  for (const DiskCache::Entry& entry : entries) {
    const auto label = DiskCache::labelOf(entry).value_or(DiskCache::Label{"(unreadable)"});
    Group& group = groups[{label.node, label.type, label.preview}];
    group = {group.entries + 1, group.bytes + entry.bytes, std::min(group.first, label.frame),
             std::max(group.last, label.frame)};
    total += entry.bytes;
  }
  const CacheOptions& options = cache.options();
  nlohmann::ordered_json json{{"folder", options.folder.string()},
                              {"entries", entries.size()},
                              {"bytes", total},
                              {"limit", options.limit},
                              {"nodes", nlohmann::ordered_json::array()}};
  std::string text = fmt::format("{}: {} entries, {} of {}\n", oneLine(options.folder.string()),
                                 entries.size(), formatBytes(total), formatBytes(options.limit));
  for (const auto& [name, group] : groups) {
    const auto& [node, type, previews] = name;
    json["nodes"].push_back({{"node", node},
                             {"type", type},
                             {"previews", previews},
                             {"entries", group.entries},
                             {"bytes", group.bytes},
                             {"frames", {group.first, group.last}}});
    text += fmt::format("  {:<20} {:<14} {:>6} {:<8} {:>9}  frames {:g} to {:g}\n", oneLine(node),
                        oneLine(type), group.entries, previews ? "previews" : "entries",
                        formatBytes(group.bytes), group.first, group.last);
  }
  console.print(asJson ? json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n'
                       : text);
}

void run(const Given& given, Console& console) {
  if (given.action != "list" && given.action != "prune" && given.action != "clear") {
    throw UsageError(fmt::format("cache takes list, prune or clear, not '{}'", given.action));
  }
  if (!given.limit.empty() && given.action != "prune") throw UsageError("only prune takes --limit");
  DiskCache cache(cacheOptions());
  if (given.action == "list") return list(cache, given.json, console);

  uint64_t limit = given.action == "clear" ? 0 : cache.options().limit;
  if (!given.limit.empty()) {
    const NumberForm form{"--limit", "gigabytes", 1, 0, 1e9};
    limit = static_cast<uint64_t>(1e9 * form.parse(given.limit).front());
  }
  const DiskCache::Removed removed = cache.prune(limit);
  console.note(fmt::format("removed {} entries ({})", removed.entries, formatBytes(removed.bytes)));
  list(cache, given.json, console);
}

}  // namespace

Command cacheCommand() {
  const auto a = std::make_shared<Given>();
  return {"cache",
          "Lists, prunes or clears the disk cache.",
          {{"ACTION", "list|prune|clear",
            "list; prune, which removes what is damaged or over the limit; or clear.", &a->action,
            true},
           {"--limit", "GB", "The size to prune to; by default the cache's own limit.", &a->limit},
           {"--json", "", "Prints one JSON object.", &a->json}},
          [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
