#include "engine/nodes/meshes/model_params.h"

#include <fmt/core.h>

#include "engine/core/text.h"

namespace spindrift {

Mat4d ModelParams::worldFromFile(const Model& model) const {
  const std::array metres{model.space.metresPerUnit, 1.0, 0.01, 0.001, 0.0254, 0.3048};
  const std::array axes{model.space.up, UpAxis::Y, UpAxis::Z, UpAxis::X};
  return FileSpace{metres[static_cast<size_t>(units)], axes[static_cast<size_t>(up)]}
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

}  // namespace spindrift
