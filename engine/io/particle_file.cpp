#include "engine/io/particle_file.h"

#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/geometry/particle_attributes.h"
#include "engine/io/mesh_text.h"
#include "engine/io/particle_formats.h"
#include "engine/io/ply.h"
#include "engine/io/usd/stage.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

Mesh parsed(const fs::path& path, Mesh (*parse)(std::string_view), std::string_view bytes) try {
  if (bytes.empty()) throw Error("it is empty");
  if (bytes.starts_with("version https://git-lfs")) {
    throw Error("it is only a Git LFS pointer; run 'git lfs pull'");
  }
  return parse(bytes);
} catch (const Error& error) {
  throw fileError(path, error.cause());
}

Mesh readBgeo(const fs::path& path, const Progress&) {
  return parsed(path, parseBgeo, readBytes(path));
}

Mesh readVtk(const fs::path& path, const Progress&) {
  const std::string bytes = readBytes(path);
  // Text may have been saved in any encoding, with any line ends.
  const bool binary = lowerCase(bytes.substr(0, 512)).find("\nbinary") != std::string::npos;
  return binary ? parsed(path, parseVtk, bytes) : parsed(path, parseVtk, readMeshText(path));
}

Mesh readPlyPoints(const fs::path& path, const Progress&) {
  Mesh points = readPly(path);
  points.triangles = {};
  return points;
}

Mesh readCsvPoints(const fs::path& path, const Progress& progress) {
  return readTablePoints(path, {}, progress);
}

struct Format {
  std::string_view extension;
  Mesh (*read)(const fs::path&, const Progress&);
};

constexpr std::array kFormats{
    Format{".ply", readPlyPoints}, Format{".bgeo", readBgeo},     Format{".bhclassic", readBgeo},
    Format{".vtk", readVtk},       Format{".vdb", readVdbPoints}, Format{".csv", readCsvPoints},
    Format{".tsv", readCsvPoints}, Format{".txt", readCsvPoints}, Format{".xyz", readCsvPoints}};

const Format& formatOf(const fs::path& path) {
  fs::path name = lowerCase(path.filename().string());
  if (name.extension() == ".gz" || name.extension() == ".sc") name = name.stem();
  std::vector<std::string> known;
  for (const Format& format : kFormats) {
    if (name.extension() == format.extension) return format;
    known.emplace_back(format.extension);
  }
  throw fileError(path,
                  fmt::format("cannot read particles from '{}' files; the formats are USD, {}",
                              name.extension().string(), join(known, ", ")));
}

template <class T>
bool isFinite(const T& value) {
  if constexpr (std::is_arithmetic_v<T>) {
    return std::isfinite(value);
  } else {
    return std::isfinite(value.dot(T(0)));
  }
}

/// Zeroes the values that are not finite, and says which was the first.
template <class T>
std::string mend(std::string_view name, std::vector<T>& values) {
  std::string fault;
  for (size_t i = 0; i < values.size(); ++i) {
    if (isFinite(values[i])) continue;
    values[i] = T(0);
    if (!fault.empty()) continue;
    fault = fmt::format("the {} of particle {} of {} is NaN or infinite, not a finite number", name,
                        i + 1, values.size());
  }
  return fault;
}

Mesh checked(const fs::path& path, Mesh points, const Progress& progress) {
  standardiseAttributes(points);
  if (const std::string fault = mend("position", points.positions); !fault.empty()) {
    throw fileError(path, fault);
  }
  for (Attribute& attribute : std::get<0>(points.attributes.fields())) {
    const std::string fault =
        std::visit([&](auto& values) { return mend(attribute.name, values); }, attribute.values);
    if (fault.empty()) continue;
    if (attribute.name == kVelocity || attribute.name == kParticleRadius) {
      throw fileError(path, fault);
    }
    progress.warn(fmt::format("{}: {}; such values are taken as 0", path.string(), fault));
  }
  return points;
}

}  // namespace

Mesh readParticles(const fs::path& path, const Progress& progress) {
  requireReadable(path);
  if (isUsdPath(path)) {
    return UsdStage(path, progress)
        .geometry(path, {usd::Kind::Points, "", 0, 1, Mat4d()}, progress);
  }
  return checked(path, formatOf(path).read(path, progress), progress);
}

bool isParticleTable(const fs::path& path) {
  return !isUsdPath(path) && formatOf(path).read == readCsvPoints;
}

Mesh readParticleTable(const fs::path& path, double metresPerUnit, const Progress& progress) {
  return checked(path, readTablePoints(path, metresPerUnit, progress), progress);
}

}  // namespace spindrift
