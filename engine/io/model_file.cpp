#include "engine/io/model_file.h"

#include <fmt/format.h>

#include <cstring>

#include "engine/core/archive.h"
#include "engine/core/child_process.h"
#include "engine/core/error.h"
#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/io/assimp_model.h"
#include "engine/io/mesh_text.h"
#include "engine/io/obj.h"
#include "engine/io/ply.h"
#include "engine/io/stl.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

std::string extensionOf(const fs::path& path) {
  const fs::path name = lowerCase(path.filename().string());
  return (name.extension() == ".gz" ? name.stem() : name).extension().string();
}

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

Model stillModel(Mesh mesh) {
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

/// Refuses what assimp would refuse less clearly.
void checkFbx(std::string_view bytes) {
  constexpr int kOldestVersion = 7100;
  int32_t version = kOldestVersion;
  if (bytes.starts_with("Kaydara FBX Binary") && bytes.size() >= 27) {
    std::memcpy(&version, &bytes[23], sizeof version);
  } else if (const size_t at = bytes.find("FBXVersion:"); at != std::string_view::npos) {
    version = std::atoi(std::string(bytes.substr(at + 11, 8)).c_str());
  }
  if (version >= kOldestVersion) return;
  throw Error(fmt::format(
      "it is FBX version {}, which is too old to read; export it again as FBX 2011 or later, or as "
      "glTF",
      version));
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
    if (extension == ".fbx") checkFbx(bytes);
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

/// The values of "uri" that name a glTF's buffers.
std::vector<fs::path> gltfBuffers(const fs::path& path) {
  const std::string text = readText(path);
  std::vector<fs::path> found;
  const size_t list = text.find("\"buffers\""), end = text.find(']', list);
  for (size_t at = text.find("\"uri\"", list); at < end; at = text.find("\"uri\"", at + 1)) {
    const size_t from = text.find('"', at + 5) + 1;
    const std::string_view uri = std::string_view(text).substr(from, text.find('"', from) - from);
    if (from > 0 && !uri.starts_with("data:"))
      found.push_back(besideModel(path.parent_path(), uri));
  }
  return found;
}

}  // namespace

Model readModel(const fs::path& path, const Progress& progress) {
  const std::string extension = extensionOf(path);
  if (extension == ".obj") return stillModel(readObj(path));
  if (extension == ".ply") return stillModel(readPly(path));
  if (extension == ".stl") return stillModel(readStl(path));
  if (std::ranges::find(kModelExtensions, extension) != kModelExtensions.end()) {
    return readScene(path, extension, progress);
  }
  throw fileError(path, fmt::format("cannot read meshes from '{}' files; export it as one of {}",
                                    extension, fmt::join(kModelExtensions, ", ")));
}

std::vector<fs::path> modelCompanions(const fs::path& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".obj") return objLibraries(path);
  return extension == ".gltf" ? gltfBuffers(path) : std::vector<fs::path>();
}

}  // namespace spindrift
