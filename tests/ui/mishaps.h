// Things that go wrong round the editor, made to happen on cue.
#pragma once

#include <filesystem>
#include <string_view>

#include "tests/support/files.h"

namespace spindrift::test {

/// With a user folder and a scene after it, this argument makes the test program dieWhileSaving().
inline constexpr std::string_view kDieWhileSaving = "--die-while-saving";

/// Opens the scene, sets a.height to 2.125, lets that be autosaved, and presses Ctrl+S. The process
/// gets SIGKILL once the save has written a hundred bytes.
void dieWhileSaving(const std::filesystem::path& userFolder, const std::filesystem::path& scene);

/// Whether some copy of unsaved work holds the text.
bool hasAutosaved(const std::filesystem::path& userFolder, std::string_view text);

/// While it lives, both Qt and the C library write one and a half as "1,5".
class CommaLocale {
 public:
  CommaLocale();
  ~CommaLocale();

 private:
  ScratchFolder folder_;
};

}  // namespace spindrift::test
