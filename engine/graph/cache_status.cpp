#include "engine/graph/cache_status.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/core/archive.h"
#include "engine/graph/document.h"

namespace spindrift {
namespace {

constexpr size_t kMostCandidates = 64;

/// How many changes away an entry from another scene file may be, and still be taken for this
/// scene's. If that file is gone, it has probably been moved or renamed.
constexpr size_t kChangesIfCopied = 2, kChangesIfMoved = 8;

bool isRelated(const Stamp& before, const Stamp& now, size_t changes) {
  if (before.scene == now.scene) return true;
  std::error_code unknown;
  return changes <=
         (std::filesystem::exists(before.scene, unknown) ? kChangesIfCopied : kChangesIfMoved);
}

/// Whether the entry was made by another node that the scene still has.
bool isSiblings(const Stamp& before, const Stamp& now, const Document& document) {
  const Stamp::Step& old = before.steps.front();
  const Node* node = document.find(old.name);
  return old.name != now.steps.front().name && node && node->type == old.type;
}

}  // namespace

std::string CacheStatus::word() const { return std::array{"missing", "stale", "current"}[state]; }

StampIndex::StampIndex(const DiskCache& cache, std::string_view type) {
  std::vector<DiskCache::Entry> entries;
  std::error_code unknown;
  if (is_directory(cache.options().folder, unknown)) entries = cache.entries();
  std::ranges::reverse(entries);
  for (const DiskCache::Entry& entry : entries) {
    const std::optional<DiskCache::Label> label = DiskCache::labelOf(entry);
    if (!label || label->preview || label->type != type || std::isnan(label->frame)) continue;
    std::vector<DiskCache::Entry>& candidates = byFrame_[label->frame];
    if (candidates.size() < kMostCandidates) candidates.push_back(entry);
  }
}

CacheStatus StampIndex::explain(const Stamp& now, double frame, const Document& document) const {
  CacheStatus status;
  std::pair<bool, size_t> nearest{true, SIZE_MAX};
  for (const DiskCache::Entry& entry : byFrame_.at(frame)) {
    const std::string bytes = DiskCache::stampOf(entry);
    if (bytes.empty()) continue;
    const auto before = fromBytes<Stamp>(bytes);
    if (before.steps.empty() || isSiblings(before, now, document)) continue;
    std::vector<Change> changes = changesBetween(before, now, document);
    if (changes.empty()) {
      changes.push_back(
          {now.steps.front().name, "", "reads something that changed at another frame"});
    }
    const std::pair distance(before.scene != now.scene, changes.size());
    if (distance >= nearest || !isRelated(before, now, changes.size())) continue;
    nearest = distance;
    status = {CacheStatus::Stale, std::move(changes)};
  }
  return status;
}

}  // namespace spindrift
