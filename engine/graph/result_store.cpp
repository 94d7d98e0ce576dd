#include "engine/graph/result_store.h"

#include "engine/core/archive.h"

namespace spindrift {
namespace {

struct Encoded {
  std::vector<std::string> outputs, warnings;

  auto fields() { return std::tie(outputs, warnings); }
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
  auto encoded = fromBytes<Encoded>(*bytes);
  if (encoded.outputs.size() != codecs.size()) throw Error("the cache entry is another node's");
  auto result = std::make_shared<Result>(Result{{}, std::move(encoded.warnings)});
  for (size_t i = 0; i < codecs.size(); ++i) {
    result->outputs.push_back(codecs[i].decode(encoded.outputs[i]));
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
  Encoded encoded{{}, result.warnings};
  for (size_t i = 0; i < codecs.size(); ++i) {
    encoded.outputs.push_back(codecs[i].encode(result.outputs[i]));
  }
  disk->store(key, label, toBytes(encoded));
}

Value ResultStore::remember(const Key& key, const std::function<Value()>& compute) {
  if (const auto found = memory.find(key)) return found->outputs.front();
  const auto result = std::make_shared<const Result>(Result{{compute()}});
  memory.insert(key, result);
  return result->outputs.front();
}

}  // namespace spindrift
