#include "engine/io/model_file.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "engine/core/archive.h"
#include "engine/core/child_process.h"
#include "engine/core/error.h"
#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/io/assimp_model.h"
#include "engine/io/fbx_details.h"
#include "engine/io/limits.h"
#include "engine/io/mesh_text.h"
#include "engine/io/obj.h"
#include "engine/io/ply.h"
#include "engine/io/stl.h"
#include "engine/io/usd/stage.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

/// Joins a PLY's red, green and blue into kColor. Whole numbers are sRGB, and reals are linear.
void gatherColors(Mesh& mesh) {
  std::vector<Vec3f> colors(mesh.positions.size(), Vec3f(0));
  const std::array<std::string_view, 3> names{"red", "green", "blue"};
  for (int c = 0; c < 3; ++c) {
    const auto* whole = mesh.attributes.find<int32_t>(names[c]);
    const auto* real = mesh.attributes.find<float>(names[c]);
    if (!whole && !real) return;
    const float white = whole && !whole->empty() && std::ranges::max(*whole) > 255 ? 65'535 : 255;
    for (size_t i = 0; i < colors.size(); ++i) {
      colors[i][c] = whole ? linearColor(static_cast<float>((*whole)[i]) / white) : (*real)[i];
    }
  }
  for (const std::string_view name : names) mesh.attributes.remove(name);
  mesh.attributes.set(kColor, std::move(colors));
}

Model stillModel(const fs::path& path, Mesh mesh) {
  const auto far = std::ranges::find_if(
      mesh.positions, [](const Vec3d& p) { return p.length2() > square(kFurthestPoint); });
  if (far != mesh.positions.end()) {
    throw fileError(path, fmt::format("vertex {} is more than {:g} from the origin",
                                      far - mesh.positions.begin() + 1, kFurthestPoint));
  }
  gatherColors(mesh);
  const size_t points = mesh.positions.size();
  if (!mesh.triangles.empty()) weld(mesh);
  Model model{std::move(mesh)};
  // The file's normals stand unless welding has joined points that had different ones.
  const bool hasNormals = model.rest.attributes.find<Vec3f>(kNormal) != nullptr;
  const bool suitsNormals = model.rest.triangles.empty() || looksSmooth(model.rest);
  model.smooth = suitsNormals && !model.rest.triangles.empty() &&
                 (!hasNormals || model.rest.positions.size() != points);
  if (!suitsNormals) model.rest.attributes.remove(kNormal);
  return model;
}

Model readScene(const fs::path& path, const std::string& extension, const Progress& progress) {
  std::string bytes = readBytes(path);
  if (bytes.starts_with("version https://git-lfs")) {
    throw fileError(path, "it is only a Git LFS pointer; run 'git lfs pull'");
  }
  const bool binary =
      extension == ".glb" || bytes.starts_with("Kaydara") || bytes.starts_with("PK");
  if (!binary) bytes = readText(path);
  for (const fs::path& companion : modelCompanions(path)) {
    if (std::error_code ignored; fs::exists(companion, ignored)) continue;
    throw fileError(path, fmt::format("it needs {}, which is missing", companion.string()));
  }
  try {
    if (bytes.empty()) throw Error("it is empty");
    if (extension == ".fbx") checkFbxVersion(bytes);
    // assimp trusts its input, so a damaged file can crash it or set it spinning.
    const auto cpuSeconds = static_cast<int>(20 + bytes.size() / 1'000'000);
    const std::optional<std::string> model =
        inChildProcess([&] { return toBytes(importModel(bytes, extension, path.parent_path())); },
                       cpuSeconds, progress);
    if (!model) throw Error("it is damaged or cut short; export or copy it again");
    return fromBytes<Model>(*model);
  } catch (const Error& error) {
    throw fileError(path, error.cause());
  }
}

/// The files that hold a glTF's buffers. Every key needs them, so only their list is parsed.
std::vector<fs::path> gltfBuffers(const fs::path& path) try {
  const std::string text = readText(path);
  const size_t at = text.find('[', text.find("\"buffers\""));
  if (at == std::string::npos) return {};
  // Data in the file itself is slow to parse, and exporters do not mix it with files.
  if (text.substr(at, 1000).find("\"data:") != std::string::npos) return {};
  nlohmann::json buffers;
  std::istringstream(text.substr(at)) >> buffers;
  std::vector<fs::path> found;
  for (const nlohmann::json& buffer : buffers) {
    const std::string uri = buffer.value("uri", "data:");
    if (!uri.starts_with("data:")) found.push_back(besideModel(path.parent_path(), uri));
  }
  return found;
} catch (const nlohmann::json::exception&) {
  return {};  // Reading the file will say what is wrong with it.
}

}  // namespace

std::string modelExtension(const fs::path& path) {
  const fs::path name = lowerCase(path.filename().string());
  return (name.extension() == ".gz" ? name.stem() : name).extension().string();
}

Model readModel(const fs::path& path, const Progress& progress) {
  const std::string extension = modelExtension(path);
  if (extension == ".obj") return stillModel(path, readObj(path, progress));
  if (extension == ".ply") return stillModel(path, readPly(path));
  if (extension == ".stl") return stillModel(path, readStl(path));
  if (isUsdPath(path)) {
    const UsdStage stage(path, progress);
    const UsdQuery query{stage.mainKind("").value_or(usd::Kind::Mesh), "", 0, 1, Mat4d()};
    return {stage.geometry(path, query, progress), stage.space()};
  }
  if (std::ranges::find(kModelExtensions, extension) != kModelExtensions.end()) {
    return readScene(path, extension, progress);
  }
  throw fileError(path,
                  fmt::format("cannot read meshes from '{}' files; export it as USD, or one of {}",
                              extension, fmt::join(kModelExtensions, ", ")));
}

std::vector<fs::path> modelCompanions(const fs::path& path) {
  const std::string extension = modelExtension(path);
  if (isUsdPath(path)) return usdCompanions(path);
  if (extension == ".obj") return objLibraries(path);
  return extension == ".gltf" ? gltfBuffers(path) : std::vector<fs::path>();
}

}  // namespace spindrift
