#include "engine/graph/publishes.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <optional>

#include "engine/core/error.h"
#include "engine/core/hash.h"
#include "engine/core/read_file.h"
#include "engine/core/text.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

std::optional<int> numberIn(std::string_view text) {
  if (text.starts_with('v')) text.remove_prefix(1);
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number < 1) return {};
  return number;
}

/// The number of a folder that is a version.
std::optional<int> versionOf(const fs::path& folder) {
  const std::optional<int> number = numberIn(folder.filename().native());
  std::error_code ignored;
  const bool isOne = number && Published{folder.parent_path(), *number}.folder() == folder &&
                     fs::exists(folder / kManifestFile, ignored);
  return isOne ? number : std::nullopt;
}

}  // namespace

std::string formatManifest(const Manifest& manifest) {
  nlohmann::ordered_json json{{"spindrift_publish", kPublishFormat},
                              {"version", manifest.version},
                              {"author", manifest.author},
                              {"note", manifest.note},
                              {"date", manifest.date},
                              {"source", manifest.source},
                              {"scene", kPublishedScene},
                              {"band_threshold", manifest.bandThreshold},
                              {"band_thresholds", manifest.bandThresholds}};
  for (const auto& [path, file] : manifest.files) {
    json["files"][path] = {{"xxh128", file.hash}, {"bytes", file.bytes}};
  }
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

fs::path Published::folder() const { return publish / fmt::format("v{:03}", version); }

Manifest Published::manifest() const try {
  const auto json = nlohmann::json::parse(readText(folder() / kManifestFile));
  if (const double format = json.at("spindrift_publish"); format > kPublishFormat) {
    throw fileError(folder(), fmt::format("a newer Spindrift published this in format version {}; "
                                          "this one reads version {}",
                                          format, kPublishFormat));
  }
  Manifest manifest{
      version,           json.at("author"),         json.at("note"),           json.at("date"),
      json.at("source"), json.at("band_threshold"), json.at("band_thresholds")};
  for (const auto& file : json.at("files").items()) {
    manifest.files[file.key()] = {file.value().at("xxh128"),
                                  file.value().at("bytes").get_ref<const uint64_t&>()};
  }
  return manifest;
} catch (const nlohmann::json::exception&) {
  throw fileError(folder() / kManifestFile, "is damaged, or is no manifest of a publish");
}

std::vector<std::string> Published::damage(const Progress& progress) const {
  std::vector<std::string> found;
  for (const auto& [path, file] : manifest().files) {
    progress.check();
    try {
      if (hashFile(folder() / path).hex() != file.hash) {
        throw fileError(folder() / path, "has changed since it was published");
      }
    } catch (const Error& error) {
      found.push_back(error.cause());
    }
  }
  return found;
}

std::vector<int> publishedVersions(const fs::path& publish) {
  std::vector<int> versions;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(publish, ignored)) {
    if (const auto version = versionOf(entry.path())) versions.push_back(*version);
  }
  std::ranges::sort(versions);
  return versions;
}

int parseVersion(std::string_view text) {
  const std::string word = lowerCase(trim(text));
  if (word.empty() || word == "latest") return 0;
  if (const auto number = numberIn(word)) return *number;
  throw Error(fmt::format("'{}' is no version: give a number from 1, or 'latest'", text));
}

Published findPublished(fs::path path, int version) {
  path = path.lexically_normal();
  if (!path.has_filename() || path.filename() == kPublishedScene ||
      path.filename() == kManifestFile) {
    path = path.parent_path();
  }
  if (const auto named = versionOf(path)) {
    path = path.parent_path();
    if (version == 0) version = *named;
  }
  const std::vector<int> versions = publishedVersions(path);
  if (versions.empty()) {
    std::error_code ignored;
    throw fileError(path, fs::exists(path, ignored)
                              ? "holds no published version; `spindrift publish` makes one"
                              : "there is no such folder");
  }
  if (version != 0 && !std::ranges::binary_search(versions, version)) {
    throw fileError(path,
                    fmt::format("has no version {}; the latest is {}", version, versions.back()))
        .atParam("version");
  }
  return {path, version == 0 ? versions.back() : version};
}

}  // namespace spindrift
