// The program that reads and writes USD for us. OpenUSD cannot be linked in, since it brings its
// own libstdc++, TBB and libpython; and apart, a damaged file cannot crash the editor.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string_view>

#include "engine/core/progress.h"
#include "engine/io/usd/messages.h"

namespace spindrift {

inline constexpr std::array<std::string_view, 4> kUsdExtensions{".usd", ".usda", ".usdc", ".usdz"};

bool isUsdPath(const std::filesystem::path& path);

/// $SPINDRIFT_USD_CONVERTER if that is set, and otherwise spindrift-usd beside this program or in
/// ../libexec/spindrift. Nothing if it is not there.
std::optional<std::filesystem::path> findUsdConverter();

/// The same, but throws an Error about `file` that says how to get it.
std::filesystem::path requireUsdConverter(const std::filesystem::path& file);

/// One converter process. It is started when it is needed, and again if it has tired of waiting.
class UsdConverter {
 public:
  /// `arrays` is the descriptor that a Layer's large arrays are in. It stays the caller's.
  explicit UsdConverter(int arrays = -1) : arrays_(arrays) {}
  ~UsdConverter() { stop(); }
  UsdConverter(const UsdConverter&) = delete;
  UsdConverter& operator=(const UsdConverter&) = delete;

  /// Throws Cancelled, or in place of a Failure, an Error that names `file`.
  usd::Answer ask(const std::filesystem::path& file, const usd::Question& question,
                  const Progress& progress);

  void stop();

 private:
  void start(const std::filesystem::path& file);
  std::optional<std::string> exchange(const std::string& question, const Progress& progress) const;

  int arrays_, socket_ = -1, log_ = -1, process_ = 0;
};

}  // namespace spindrift
