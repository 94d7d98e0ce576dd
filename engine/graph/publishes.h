// Reading a publish: a folder of numbered versions, each a scene with its files and a manifest.
// docs/publishing.md describes the format, and pipeline/publishing writes it.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "engine/core/progress.h"

namespace spindrift {

inline constexpr int kPublishFormat = 1;
inline constexpr std::string_view kPublishedScene = "scene.spin", kManifestFile = "manifest.json";

struct Manifest {
  struct File {
    std::string hash;  ///< XXH3 of 128 bits, as xxh128sum prints it
    uint64_t bytes = 0;

    bool operator==(const File&) const = default;
  };

  int version = 0;
  std::string author, note;
  std::string date;    ///< ISO 8601, in UTC
  std::string source;  ///< the name of the scene file that it was made from
  /// Metres. Waves shorter than this are left out of the shown water, for displacement to restore.
  double bandThreshold = 0;
  std::map<std::string, double> bandThresholds;  ///< the same, of every node that has one
  std::map<std::string, File> files;             ///< by path within the version
};

std::string formatManifest(const Manifest& manifest);

/// One version of a publish.
struct Published {
  std::filesystem::path publish;
  int version = 0;

  /// `publish`/v003.
  std::filesystem::path folder() const;

  /// Throws an Error if it is missing, damaged or of a newer format.
  Manifest manifest() const;

  /// A sentence on each file that is missing or is not what the manifest says.
  std::vector<std::string> damage(const Progress& progress = {}) const;
};

/// Rising; empty if there is no such folder.
std::vector<int> publishedVersions(const std::filesystem::path& publish);

/// From `latest`, which gives 0, `3` or `v003`. Throws an Error.
int parseVersion(std::string_view text);

/// `path` is a publish, or one of its versions, or the scene or manifest of one. With 0 for the
/// version, it is the one that the path names, or else the latest. Throws an Error.
Published findPublished(std::filesystem::path path, int version);

}  // namespace spindrift
