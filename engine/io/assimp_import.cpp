#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <assimp/version.h>
#include <fmt/core.h>

#include <assimp/Importer.hpp>
#include <charconv>
#include <memory>

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/io/assimp_model.h"
#include "engine/io/fbx_details.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

/// Serves the model from memory, where it has been unzipped and its text made UTF-8, and the files
/// that it names from its folder.
class ModelFiles : public Assimp::DefaultIOSystem {
 public:
  ModelFiles(const std::string& name, const std::string& bytes, const fs::path& folder)
      : name_(name), bytes_(bytes), folder_(folder) {}

  bool Exists(const char* file) const override {
    return file == name_ || DefaultIOSystem::Exists(besideModel(folder_, file).c_str());
  }

  Assimp::IOStream* Open(const char* file, const char* mode) override {
    if (file != name_) return DefaultIOSystem::Open(besideModel(folder_, file).c_str(), mode);
    const auto* data = reinterpret_cast<const uint8_t*>(bytes_.data());
    return std::make_unique<Assimp::MemoryIOStream>(data, bytes_.size()).release();
  }

 private:
  const std::string &name_, &bytes_;
  const fs::path& folder_;
};

/// Takes the units and the up axis that a file declares, and leaves its root without them.
FileSpace takeSpace(aiScene& scene, const std::string& extension) {
  FileSpace space;
  aiMatrix4x4& root = scene.mRootNode->mTransformation;
  if (extension == ".dae") {
    space.metresPerUnit = aiVector3D(root.a1, root.b1, root.c1).Length();
    space.up = root.b3 > 0 ? UpAxis::Z : root.b1 > 0 ? UpAxis::X : UpAxis::Y;
    root = aiMatrix4x4();
  } else if (extension == ".fbx") {
    float centimetres = 1;
    double precise = 0;
    int32_t up = 1;
    if (const aiMetadata* settings = scene.mMetaData) {
      settings->Get("UnitScaleFactor", centimetres);
      settings->Get("UnitScaleFactor", precise);
      settings->Get("UpAxis", up);
    }
    space = {0.01 * (precise > 0 ? precise : centimetres), up == 2   ? UpAxis::Z
                                                           : up == 0 ? UpAxis::X
                                                                     : UpAxis::Y};
    root = aiMatrix4x4();
  }
  if (!(space.metresPerUnit > 0 && space.metresPerUnit < 1e9)) space.metresPerUnit = 1;
  return space;
}

/// assimp leaves each format's own convention for the field of view, and for glTF it multiplies the
/// vertical angle, rather than its tangent, by the aspect.
void mendLens(Model::Lens& lens, const std::string& extension) {
  const bool mended = aiGetVersionMajor() > 5 || aiGetVersionMinor() > 2;
  if (extension.starts_with(".gl")) {
    const double aspect = lens.aspect > 0 ? lens.aspect : 16.0 / 9;
    const double vertical = lens.aspect > 0 ? lens.fov / aspect : lens.fov;
    if (!mended || lens.aspect <= 0) {
      lens.fov = 2 * degrees(std::atan(aspect * std::tan(radians(vertical) / 2)));
    }
    lens.forward = {0, 0, -1}, lens.up = {0, 1, 0};
  } else if (extension == ".fbx") {
    if (mended) lens.fov *= 2;
    lens.forward = {1, 0, 0}, lens.up = {0, 1, 0};
  }
}

}  // namespace

fs::path besideModel(const fs::path& folder, std::string_view uri) {
  std::string name;
  for (size_t i = 0; i < uri.size(); ++i) {
    unsigned code = 0;
    const bool escape = uri[i] == '%' && i + 2 < uri.size() &&
                        std::from_chars(&uri[i + 1], &uri[i + 2] + 1, code, 16).ptr > &uri[i + 2];
    name += escape ? static_cast<char>(code) : uri[i];
    if (escape) i += 2;
  }
  std::error_code ignored;
  return fs::exists(folder / uri, ignored) ? folder / uri : folder / name;
}

Model importModel(const std::string& bytes, const std::string& extension, const fs::path& folder) {
  const std::string name = "model" + extension;
  Assimp::Importer importer;
  importer.SetIOHandler(std::make_unique<ModelFiles>(name, bytes, folder).release());
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
  if (const aiScene* read = importer.ReadFile(name, 0); !read || !read->mRootNode) {
    std::string reason(trim(importer.GetErrorString()));
    if (reason.starts_with("No suitable reader")) reason = "its contents are not of that format";
    throw Error(fmt::format("it cannot be read as {} ({:.200}); export or copy it again", extension,
                            reason));
  }
  const std::unique_ptr<aiScene> scene(importer.GetOrphanedScene());
  const FileSpace space = takeSpace(*scene, extension);
  Model model = modelOf(*scene);
  model.space = space;
  if (extension == ".fbx") {
    for (Clip& clip : model.clips) clip.delay(fbxClipStart(bytes, clip.name));
  }
  model.together = playedTogether(model.clips);
  for (Model::Lens& lens : model.cameras) mendLens(lens, extension);
  return model;
}

}  // namespace spindrift
