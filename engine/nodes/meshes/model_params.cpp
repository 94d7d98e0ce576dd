#include "engine/nodes/meshes/model_params.h"

#include <fmt/core.h>

#include "engine/core/text.h"

namespace spindrift {

std::optional<double> ModelParams::metresPerUnit() const {
  constexpr std::array<std::optional<double>, 6> kMetres{{{}, 1, 0.01, 0.001, 0.0254, 0.3048}};
  return kMetres[static_cast<size_t>(units)];
}

Mat4d ModelParams::worldFromFile(const FileSpace& declared) const {
  const std::array axes{declared.up, UpAxis::Y, UpAxis::Z, UpAxis::X};
  return FileSpace{metresPerUnit().value_or(declared.metresPerUnit), axes[static_cast<size_t>(up)]}
      .worldFromFile();
}

const Clip* ModelParams::chooseClip(const Model& model) const {
  if (clip.empty()) return &model.together;
  const std::vector<Clip>& clips = model.clips;
  std::vector<std::string> names;
  for (const Clip& known : clips) {
    if (known.name == clip) return &known;
    names.push_back(known.name);
  }
  for (size_t i = 0; i < clips.size(); ++i) {
    // FBX names a clip "Object|Action".
    if (clip == std::to_string(i + 1) || clips[i].name.ends_with('|' + clip)) return &clips[i];
  }
  if (clip == "none") return nullptr;
  throw fileError(files.current,
                  fmt::format("it has no clip '{}'; {}", clip,
                              clips.empty() ? "it is not animated" : suggest(clip, names)))
      .atParam("clip");
}

double ModelParams::clipTime(const Clip& chosen, double time) const {
  const double t = (time - offset) * speed, length = chosen.end - chosen.start;
  return loop && length > 0 ? chosen.start + length * fraction((t - chosen.start) / length) : t;
}

std::shared_ptr<const UsdStage> ModelParams::loadStage(const std::filesystem::path& path,
                                                       const Context& context) {
  auto stage = context.load(path, readUsdStage);
  for (const std::string& warning : stage->outline().warnings) context.progress().warn(warning);
  return stage;
}

bool ModelParams::plays() const {
  if (clip.empty() || clip == "1" || clip == "none") return clip != "none";
  throw fileError(files.current, fmt::format("it has no clip '{}'; USD has only one", clip))
      .atParam("clip");
}

UsdQuery ModelParams::queryAt(const UsdStage& stage, UsdQuery query,
                              std::optional<double> time) const {
  const Clip whole{"", stage.outline().start, stage.outline().end};
  query.time = time ? clipTime(whole, *time) : whole.start;
  query.rate = time ? speed : 0;
  query.worldFromFile = worldFromFile(stage.space());
  return query;
}

}  // namespace spindrift
