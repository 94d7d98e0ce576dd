#include "engine/core/hash.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <fstream>
#include <memory>
#include <vector>

#include "engine/core/error.h"
#include "engine/core/read_file.h"

namespace spindrift {

std::string Key::hex() const { return fmt::format("{:016x}{:016x}", high, low); }

Hasher& Hasher::add(std::string_view text) {
  add(text.size());
  bytes_ += text;
  return *this;
}

Key Hasher::key() const { return hashBytes(bytes_); }

Key hashBytes(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.high64, hash.low64};
}

Key hashFile(const std::filesystem::path& path) {
  requireReadable(path);
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  XXH3_128bits_reset(state.get());
  std::ifstream file(path, std::ios::binary);
  std::vector<char> block(size_t{1} << 20);
  while (file) {
    file.read(block.data(), std::ssize(block));
    XXH3_128bits_update(state.get(), block.data(), file.gcount());
  }
  if (!file.eof()) throw fileError(path, "could not be read to its end");
  const XXH128_hash_t hash = XXH3_128bits_digest(state.get());
  return {hash.high64, hash.low64};
}

}  // namespace spindrift
