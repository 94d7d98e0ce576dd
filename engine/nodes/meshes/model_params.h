// The parameters that the nodes which read mesh files share.
#pragma once

#include "engine/geometry/model.h"
#include "engine/graph/declare.h"
#include "engine/io/model_file.h"
#include "engine/io/usd/stage.h"

namespace spindrift {

template <>
inline constexpr std::string_view kKindOf<Model> = "model";
template <>
inline constexpr std::string_view kKindOf<UsdStage> = "stage";

struct ModelParams {
  enum class Units { Auto, Metres, Centimetres, Millimetres, Inches, Feet };
  enum class Up { Auto, Y, Z, X };

  FileSequence files;
  Units units = Units::Auto;
  Up up = Up::Auto;
  std::string clip;
  double offset = 0, speed = 1;
  bool loop = false;

  /// Nothing if it is left to the file.
  std::optional<double> metresPerUnit() const;
  Mat4d worldFromFile(const FileSpace& declared) const;

  /// Null for the rest pose.
  const Clip* chooseClip(const Model& model) const;

  /// The time within the clip at a time of the scene.
  double clipTime(const Clip& chosen, double time) const;

  /// A file of `files` that is USD. Its warnings are given again.
  static std::shared_ptr<const UsdStage> loadStage(const std::filesystem::path& path,
                                                   const Context& context);

  /// Whether a stage's animation, which is its only clip, is to play.
  bool plays() const;

  /// What to ask a stage for at a time of the scene, or with none, at its first keys.
  UsdQuery queryAt(const UsdStage& stage, UsdQuery query, std::optional<double> time) const;
};

template <class Params>
Declare<Params>& declareModel(Declare<Params>& node, const std::string& filter) {
  return node
      .param("path", &ModelParams::files,
             {.help = "The file. ####, $F4 or %04d in its name makes it one file for each frame.",
              .filter = filter,
              .companions = modelCompanions})
      .choice(
          "units", &ModelParams::units, {"auto", "m", "cm", "mm", "in", "ft"},
          {.help =
               "What one unit of the file is. Auto takes what the file declares, or else metres; "
               "for USD, centimetres."})
      .choice("up_axis", &ModelParams::up, {"auto", "y", "z", "x"},
              {.help = "Which axis of the file is up. Auto takes what the file declares, or Y."})
      .group("Animation")
      .param(
          "clip", &ModelParams::clip,
          {.help =
               "The clip's name, or its number from 1, or none for the rest pose. By "
               "default, the first that moves anything, with any others that move other things."})
      .param("offset", &ModelParams::offset,
             {.help = "Delays the clip. At 0, its time 0 is frame 0.",
              .unit = "s",
              .soft = Range{-10, 10},
              .hard = {-1e7, 1e7}})
      .param("speed", &ModelParams::speed,
             {.help = "How fast the clip plays.", .soft = Range{0, 3}, .hard = {-1000, 1000}})
      .param("loop", &ModelParams::loop,
             {.help = "Repeats the clip. Otherwise its first and last poses hold."});
}

}  // namespace spindrift
