#include "engine/graph/result_store.h"

#include "engine/core/archive.h"
#include "engine/core/huge_pages.h"

namespace spindrift {
namespace {

/// What an entry's bytes start with. Each output's follow.
struct Contents {
  std::vector<uint64_t> sizes;
  std::vector<std::string> warnings;

  auto fields() { return std::tie(sizes, warnings); }
};

}  // namespace

std::shared_ptr<const Result> ResultStore::find(const Key& key, std::span<const Codec> codecs,
                                                const Progress& progress) {
  std::shared_ptr<const Result> result = memory.find(key);
  return result ? result : load(key, codecs, progress);
}

std::shared_ptr<const Result> ResultStore::load(const Key& key, std::span<const Codec> codecs,
                                                const Progress& progress) try {
  const std::optional<std::string> bytes = disk && !codecs.empty() ? disk->load(key) : std::nullopt;
  if (!bytes) return nullptr;
  Contents contents;
  ArchiveReader(*bytes).read(contents);
  std::string_view rest = std::string_view(*bytes).substr(toBytes(contents).size());
  if (contents.sizes.size() != codecs.size()) throw Error("the cache entry is another node's");
  auto result = std::make_shared<Result>(Result{{}, std::move(contents.warnings)});
  for (size_t i = 0; i < codecs.size(); ++i) {
    result->outputs.push_back(codecs[i].decode(rest.substr(0, contents.sizes[i])));
    rest.remove_prefix(std::min(rest.size(), contents.sizes[i]));
  }
  memory.insert(key, result);
  return result;
} catch (const Error& error) {
  disk->remove(key);
  progress.warn(error.cause() + ", so it is computed again");
  return nullptr;
}

void ResultStore::save(const Key& key, const Result& result, std::span<const Codec> codecs,
                       const DiskCache::Label& label) {
  Contents contents{{}, result.warnings};
  std::vector<std::string> outputs;
  size_t total = 0;
  for (size_t i = 0; i < codecs.size(); ++i) {
    outputs.push_back(codecs[i].encode(result.outputs[i]));
    total += contents.sizes.emplace_back(outputs.back().size());
  }
  std::string bytes = toBytes(contents);
  reserveInHugePages(bytes, bytes.size() + total);
  for (std::string& output : outputs) bytes += std::exchange(output, {});
  disk->store(key, label, bytes);
}

void ResultStore::saveSoon(const Key& key, std::shared_ptr<const Result> result,
                           std::vector<Codec> codecs, DiskCache::Label label,
                           const Progress& progress) {
  const std::scoped_lock lock(savingMutex_);
  awaitSaving(progress);
  if (disk->contains(key)) return;
  label.unasked = true;
  saving_ = std::async(std::launch::async,
                       [this, key, result = std::move(result), codecs = std::move(codecs),
                        label = std::move(label)]() mutable {
                         save(key, *std::exchange(result, nullptr), codecs, label);
                       });
}

void ResultStore::finishSaving(const Progress& progress) {
  const std::scoped_lock lock(savingMutex_);
  awaitSaving(progress);
}

void ResultStore::awaitSaving(const Progress& progress) {
  if (!saving_.valid()) return;
  std::string failure;
  try {
    saving_.get();
  } catch (const Error& error) {
    failure = error.cause();
  } catch (const std::bad_alloc&) {
    failure = "ran out of memory";
  }
  if (!std::exchange(savingFails_, !failure.empty()) && savingFails_) {
    progress.warn(failure + "; the work goes on without the disk cache");
  }
}

Value ResultStore::remember(const Key& key, const std::function<Value()>& compute) {
  if (const auto found = memory.find(key)) return found->outputs.front();
  const auto result = std::make_shared<const Result>(Result{{compute()}});
  memory.insert(key, result);
  return result->outputs.front();
}

}  // namespace spindrift
