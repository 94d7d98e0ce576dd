// The .spinclips format, which docs/trees.md describes. Saved libraries must keep opening, so the
// structures here are the format's own, and change only with its version.
#include <fmt/core.h>
#include <zstd.h>

#include <bit>

#include "engine/core/archive.h"
#include "engine/core/hash.h"
#include "engine/core/memory.h"
#include "engine/core/parallel.h"
#include "engine/strands/clips/clip_coding.h"
#include "engine/strands/clips/library.h"
#include "engine/strands/trees/skin.h"

namespace spindrift {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kMagic = "SPINCLIP";
constexpr uint32_t kFormat = 1;
constexpr int32_t kLongestLoop = 100'000'000;  // frames
constexpr size_t kHeaderBytes = kMagic.size() + sizeof kFormat + sizeof(Key);

struct StoredClip {
  std::vector<float> scales;
  std::vector<uint8_t> coded;

  auto fields() { return std::tie(scales, coded); }
};

struct Stored {
  double fps = 0;
  int32_t frames = 0, headings = 0;
  std::vector<Vec3d> points;
  std::vector<int32_t> parents, curves;
  std::vector<float> radii;
  std::vector<Vec3d> positions;
  std::vector<Triangle> triangles;
  std::vector<Vec3f> normals, colors;
  std::vector<Vec2f> uvs;
  std::vector<StoredClip> clips;

  auto fields() {
    return std::tie(fps, frames, headings, points, parents, curves, radii, positions, triangles,
                    normals, colors, uvs, clips);
  }
};

template <class T>
std::vector<T> valuesOf(const Mesh& mesh, std::string_view name) {
  const auto* values = mesh.attributes.find<T>(name);
  return values ? *values : std::vector<T>();
}

bool isSize(float metres) { return std::abs(metres) < 1e15F; }

void requireRoom(double bytes) {
  if (2 * bytes <= static_cast<double>(availableMemory())) return;
  throw Error(
      fmt::format("it unpacks to {}, which is too large to hold in memory", formatBytes(bytes)));
}

Strands plantOf(Stored& stored, const Progress& progress) {
  const size_t count = stored.points.size(), vertices = stored.positions.size();
  const auto isFinite = [](const Vec3d& point) { return point.length2() < 1e30; };
  bool sound = count > 0 && stored.parents.size() == count && stored.curves.size() == count &&
               stored.radii.size() == count && std::ranges::all_of(stored.points, isFinite) &&
               std::ranges::all_of(stored.positions, isFinite) &&
               std::ranges::all_of(stored.radii, isSize);
  for (size_t i = 0; sound && i < count; ++i)
    sound = stored.parents[i] >= -1 && stored.parents[i] < static_cast<int64_t>(i);
  for (const Triangle& face : stored.triangles) sound &= std::ranges::max(face) < vertices;
  if (!sound) throw Error("its plant is damaged");
  Skeleton skeleton{std::move(stored.points), stored.parents, std::move(stored.radii),
                    std::move(stored.curves)};
  if (stored.triangles.empty()) return {std::make_shared<const Skeleton>(std::move(skeleton))};
  const auto mesh =
      std::make_shared<Mesh>(Mesh{std::move(stored.positions), std::move(stored.triangles)});
  if (stored.normals.size() == vertices) mesh->attributes.set(kNormal, std::move(stored.normals));
  if (stored.colors.size() == vertices) mesh->attributes.set(kColor, std::move(stored.colors));
  if (stored.uvs.size() == vertices) mesh->attributes.set("uv", std::move(stored.uvs));
  return bound(skeleton, mesh, progress);
}

}  // namespace

std::string packClips(const ClipLibrary& library) {
  const Skeleton& rest = *library.plant.rest;
  const Mesh& mesh = library.plant.skin ? *library.plant.skin->mesh : Mesh();
  Stored stored{library.fps,
                library.clips.front().frames,
                library.headings,
                rest.positions,
                rest.parents,
                rest.curves,
                rest.radii,
                mesh.positions,
                mesh.triangles,
                valuesOf<Vec3f>(mesh, kNormal),
                valuesOf<Vec3f>(mesh, kColor),
                valuesOf<Vec2f>(mesh, "uv")};
  stored.clips.resize(library.clips.size());
  parallelFor(library.clips.size(), [&](size_t i) {
    stored.clips[i] = {library.clips[i].scales, encodeClip(library.clips[i], rest.parents)};
  });
  const std::string plain = toBytes(stored);
  std::string body(ZSTD_compressBound(plain.size()), '\0');
  body.resize(ZSTD_compress(body.data(), body.size(), plain.data(), plain.size(), 3));
  return std::string(kMagic) + toBytes(kFormat) + toBytes(hashBytes(body)) + body;
}

ClipLibrary unpackClips(std::string_view bytes, const Progress& progress) {
  if (!bytes.starts_with(kMagic) || bytes.size() < kHeaderBytes)
    throw Error("it is no clip library");
  if (const auto format = fromBytes<uint32_t>(bytes.substr(kMagic.size(), sizeof kFormat));
      format != kFormat) {
    throw Error(
        fmt::format("it is a clip library of format version {}; this Spindrift reads version {}",
                    format, kFormat));
  }
  const std::string_view body = bytes.substr(kHeaderBytes);
  const uint64_t size = ZSTD_getFrameContentSize(body.data(), body.size());
  constexpr uint64_t kGreatestRatio = 10'000;
  if (fromBytes<Key>(bytes.substr(kHeaderBytes - sizeof(Key), sizeof(Key))) != hashBytes(body) ||
      size / kGreatestRatio > body.size()) {
    throw Error("it is damaged, or cut short");
  }
  requireRoom(static_cast<double>(size));
  std::string plain(size, '\0');
  if (ZSTD_decompress(plain.data(), size, body.data(), body.size()) != size)
    throw Error("it is damaged");
  auto stored = fromBytes<Stored>(plain);
  if (stored.frames < 4 || stored.frames > kLongestLoop || stored.headings < 3 ||
      !(stored.fps > 0 && stored.fps < 1e6) ||
      stored.clips.size() != static_cast<size_t>(kWindLevels) * stored.headings) {
    throw Error("its clips are damaged");
  }
  double modes = 0;
  for (const StoredClip& clip : stored.clips) {
    if (!std::ranges::all_of(clip.scales, isSize)) throw Error("its clips are damaged");
    modes += static_cast<double>(clip.scales.size());
  }
  requireRoom(sizeof(int16_t) * modes *
              (stored.frames + 3 * static_cast<double>(stored.points.size())));
  ClipLibrary library{plantOf(stored, progress), stored.fps, stored.headings};
  library.clips.resize(stored.clips.size());
  parallelFor(
      stored.clips.size(),
      [&](size_t i) {
        const StoredClip& own = stored.clips[i];
        library.clips[i] = decodeClip({stored.frames, own.scales}, stored.parents, own.coded);
      },
      progress);
  return library;
}

}  // namespace spindrift
