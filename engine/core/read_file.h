// Reading whole files. Every failure is an Error that names the file and the cause.
#pragma once

#include <filesystem>
#include <string>

namespace spindrift {

/// Throws unless `path` is a file that can be opened.
void requireReadable(const std::filesystem::path& path);

/// The file's bytes, decompressed if they are gzipped, whatever the file is called.
std::string readBytes(const std::filesystem::path& path);

/// The file as UTF-8 with "\n" line ends and no byte-order mark. It may be gzipped, and may be
/// UTF-8, UTF-16 or Windows-1252, with any line ends.
std::string readText(const std::filesystem::path& path);

}  // namespace spindrift
