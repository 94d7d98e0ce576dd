// Cache entries and clip libraries. A checksum would stop nearly every mutation, so what lies
// behind one is a target of its own.
#include <zstd.h>

#include "engine/core/archive.h"
#include "engine/core/read_file.h"
#include "engine/graph/cache_entry.h"
#include "engine/graph/document.h"
#include "engine/graph/stamp_changes.h"
#include "engine/meshing/packing.h"
#include "engine/strands/clips/library.h"
#include "engine/strands/trees/skin.h"
#include "tests/fuzz/targets.h"

namespace spindrift::test {
namespace {

constexpr Key kKey{1, 2};
constexpr size_t kClipHashAt = 12;

Stamp stampSeed() {
  return {"a.spin",
          24,
          1,
          {{"mesh", "water.mesh", 1, {}, {{"voxel_size", "0.1"}}, {{"surface", {{1, 0}}}}},
           {"sea", "ocean.swell", 1, kKey, {{"height", "2", kKey}}}}};
}

std::string entrySeed() {
  const std::filesystem::path written = scratchFile("seed.spincache", "");
  writeEntry(written, kKey, {.node = "mesh", .type = "water.mesh", .stamp = toBytes(stampSeed())},
             packMesh(seedMesh()));
  return readBytes(written);
}

void readEntry(std::string_view bytes) {
  const EntryReader reader(scratchFile("a.spincache", bytes));
  reader.label();
  reader.isAnotherBuildsUnasked();
  const std::optional<std::string> held = reader.bytes(kKey);
  if (!held) throw Error("the entry is damaged");
  static const std::string written = packMesh(seedMesh());
  ensure(*held == written, "an entry gives what was stored, or nothing");
}

void readPackedMesh(std::string_view bytes) {
  const Mesh mesh = unpackMesh(bytes);
  for (const Attribute& attribute : mesh.attributes) {
    ensure(std::visit([](const auto& values) { return values.size(); }, attribute.values) ==
               mesh.positions.size(),
           "an attribute has a value for each point");
  }
}

std::string clipFile() {
  Skeleton stem;
  for (int32_t i = 0; i < 3; ++i) stem.add({0.0, 0.5 * i, 0.0}, i - 1, 0.1F, 0);
  const MotionClip clip{4, {0.001F}, {0, 9, 0, -9}, {0, 0, 0, 5, 0, 1, 20, -2, 3}};
  return packClips({bound(stem, std::make_shared<Mesh>(seedMesh())), 24, 3,
                    std::vector(size_t{3} * kWindLevels, clip)});
}

std::string clipBody() {
  const std::string packed = clipFile().substr(kClipHashAt + sizeof(Key));
  std::string body(ZSTD_getFrameContentSize(packed.data(), packed.size()), '\0');
  ZSTD_decompress(body.data(), body.size(), packed.data(), packed.size());
  return body;
}

void readClips(std::string_view bytes) { unpackClips(bytes).poseAt(7.5, 100, 0.3); }

void readClipBody(std::string_view body) {
  static const std::string head = clipFile().substr(0, kClipHashAt);
  std::string packed(ZSTD_compressBound(body.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), body.data(), body.size(), 1));
  readClips(head + toBytes(hashBytes(packed)) + packed);
}

}  // namespace

std::vector<FuzzTarget> storeTargets() {
  return {{"cache-entry", readEntry, {entrySeed()}},
          {"cache-stamp",
           [](std::string_view bytes) { changesBetween(fromBytes<Stamp>(bytes), stampSeed(), {}); },
           {toBytes(stampSeed())}},
          {"cache-mesh", readPackedMesh, {packMesh(seedMesh())}},
          {"clips", readClips, {clipFile()}},
          {"clips-body", readClipBody, {clipBody()}}};
}

}  // namespace spindrift::test
