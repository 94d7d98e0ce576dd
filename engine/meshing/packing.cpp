#include "engine/meshing/packing.h"

#include <bit>

#include "engine/core/archive.h"
#include "engine/core/huge_pages.h"
#include "engine/core/parallel.h"
#include "engine/meshing/byte_planes.h"

namespace spindrift {
namespace {

/// Each array is packed in independent chunks of this many elements, which fit the processor's
/// cache.
constexpr size_t kChunk = 1 << 14;

/// What comes before the chunks.
struct Outline {
  uint64_t points = 0, triangles = 0;
  Attributes attributes;  ///< with no values
  std::vector<uint32_t> chunkSizes;

  auto fields() { return std::tie(points, triangles, attributes, chunkSizes); }
};

template <class T>
constexpr WordKind kWordsOf =
    std::is_same_v<T, int32_t> || std::is_same_v<T, Triangle> ? WordKind::Integer : WordKind::Float;

template <class T>
void put(PlaneWriter& writer, std::span<const T> values) {
  writer.putWords(values.data(), values.size(), sizeof(T) / 4, kWordsOf<T>);
}

template <class T>
void take(PlaneReader& reader, std::span<T> values) {
  reader.takeWords(values.data(), values.size(), sizeof(T) / 4, kWordsOf<T>);
}

/// A meshed point has two coordinates on the lattice, which its neighbours had too. So each
/// coordinate is a byte that says how many new values ago it was seen, or 0 for a new one.
void put(PlaneWriter& writer, std::span<const Vec3d> positions) {
  std::vector<uint8_t> ages(positions.size());
  std::vector<uint64_t> fresh;
  for (int axis = 0; axis < 3; ++axis) {
    std::array<uint32_t, 1024> lastSeen{};
    fresh.assign(1, 0);
    for (size_t i = 0; i < positions.size(); ++i) {
      const auto bits = std::bit_cast<uint64_t>(positions[i][axis]);
      uint32_t& seen = lastSeen[bits * 0x9e3779b97f4a7c15 >> 54];
      const size_t age = fresh.size() - seen;
      ages[i] = age < 256 && fresh[seen] == bits ? age : 0;
      if (ages[i] != 0) continue;
      seen = fresh.size();
      fresh.push_back(bits);
    }
    writer.putPlane(ages);
    writer.putWords(fresh.data(), fresh.size(), 2, WordKind::Float);
  }
}

void take(PlaneReader& reader, std::span<Vec3d> positions) {
  constexpr size_t kOldest = 255;  // Room for any age, so that bad bytes read nothing stray.
  std::vector<uint8_t> ages;
  std::vector<double> fresh;
  for (int axis = 0; axis < 3; ++axis) {
    const std::span<const uint8_t> plane = reader.takePlane(positions.size());
    ages.assign(plane.begin(), plane.end());
    const size_t count = 1 + std::ranges::count(ages, 0);
    fresh.resize(kOldest + count);
    reader.takeWords(&fresh[kOldest], count, 2, WordKind::Float);
    const double* next = fresh.data() + kOldest + 1;
    for (size_t i = 0; i < positions.size(); ++i) {
      positions[i][axis] = *(next - ages[i]);
      next += ages[i] == 0 ? 1 : 0;
    }
  }
}

/// Calls `visit` with the positions, the triangles, and each attribute's values.
template <class AnyMesh, class Visit>
void forEachArray(AnyMesh& mesh, const Visit& visit) {
  visit(mesh.positions);
  visit(mesh.triangles);
  for (auto& attribute : std::get<0>(const_cast<Attributes&>(mesh.attributes).fields())) {
    std::visit(visit, attribute.values);
  }
}

template <class T, class Visit>
void forEachChunk(std::span<T> values, const Visit& visit) {
  for (size_t first = 0; first < values.size(); first += kChunk) {
    visit(values.subspan(first, std::min(kChunk, values.size() - first)));
  }
}

}  // namespace

std::string packMesh(const Mesh& mesh) {
  std::vector<std::function<void(PlaneWriter&)>> jobs;
  forEachArray(mesh, [&](const auto& values) {
    forEachChunk(std::span(values), [&](auto chunk) {
      jobs.emplace_back([chunk](PlaneWriter& writer) { put(writer, chunk); });
    });
  });
  constexpr size_t kJobsPerRun = 16;
  Outline outline{mesh.positions.size(), mesh.triangles.size()};
  outline.chunkSizes.resize(jobs.size());
  std::vector<std::string> chunks(jobs.size());
  parallelRuns(jobs.size(), kJobsPerRun, [&](size_t begin, size_t end) {
    PlaneWriter writer;
    for (size_t i = begin; i < end; ++i) {
      jobs[i](writer);
      chunks[i] = writer.take();
      outline.chunkSizes[i] = chunks[i].size();
    }
  });

  for (const Attribute& attribute : mesh.attributes) {
    std::visit(
        [&]<class Values>(const Values&) { outline.attributes.set(attribute.name, Values()); },
        attribute.values);
  }
  std::string bytes = toBytes(outline);
  size_t total = bytes.size();
  for (const std::string& chunk : chunks) total += chunk.size();
  reserveInHugePages(bytes, total);
  for (const std::string& chunk : chunks) bytes += chunk;
  return bytes;
}

Mesh unpackMesh(std::string_view bytes) {
  Outline outline;
  ArchiveReader(bytes).read(outline);
  bytes.remove_prefix(toBytes(outline).size());
  std::vector<std::string_view> chunks;
  for (const uint32_t size : outline.chunkSizes) {
    if (size > bytes.size()) throw Error("the stored mesh is cut short");
    chunks.push_back(bytes.substr(0, size));
    bytes.remove_prefix(size);
  }
  // Before anything is allocated: a chunk holds four planes or more, each after its length.
  const auto chunksOf = [](uint64_t count) {
    return count / kChunk + (count % kChunk > 0 ? 1 : 0);
  };
  const size_t arrays = 1 + std::ranges::distance(outline.attributes);
  if (std::max(outline.points, outline.triangles) > chunks.size() * kChunk ||
      arrays * chunksOf(outline.points) + chunksOf(outline.triangles) != chunks.size() ||
      std::ranges::any_of(outline.chunkSizes, [](uint32_t size) { return size < 20; })) {
    throw Error("the stored mesh does not add up");
  }

  Mesh mesh{.attributes = std::move(outline.attributes)};
  std::vector<std::function<void()>> allocations;
  forEachArray(mesh, [&]<class T>(std::vector<T>& values) {
    const size_t count = std::is_same_v<T, Triangle> ? outline.triangles : outline.points;
    allocations.emplace_back([&values, count] {
      reserveInHugePages(values, count);
      values.resize(count);
    });
  });
  parallelFor(allocations.size(), [&](size_t i) { allocations[i](); });

  std::vector<std::function<void(PlaneReader&)>> jobs;
  forEachArray(mesh, [&](auto& values) {
    forEachChunk(std::span(values), [&](auto chunk) {
      jobs.emplace_back([chunk](PlaneReader& reader) { take(reader, chunk); });
    });
  });
  constexpr size_t kJobsPerRun = 16;
  parallelRuns(jobs.size(), kJobsPerRun, [&](size_t begin, size_t end) {
    PlaneReader reader;
    for (size_t i = begin; i < end; ++i) jobs[i](reader.from(chunks[i]));
  });
  return mesh;
}

}  // namespace spindrift
