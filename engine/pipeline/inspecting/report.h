// The inspector's findings as a page to send round.
#pragma once

#include <filesystem>

#include "engine/pipeline/inspecting/findings.h"

namespace spindrift {

/// Writes one HTML file, atomically. It holds its own pictures: each finding as it is seen, as it
/// was measured, and with its fix. It has no script, and names in it are text.
void writeReport(Evaluator& evaluator, const Request& request, const Link& link,
                 std::span<const Finding> findings, const std::string& title,
                 const std::filesystem::path& path);

/// "1-24, 30".
std::string framesText(std::span<const double> frames);

/// A finding's fix as a shell takes it: `--set sea.choppiness=1`.
std::string fixArguments(const Finding& finding);

}  // namespace spindrift
