#include "engine/pipeline/usd/lights.h"

namespace spindrift {
namespace {

/// Under a clear noon, white comes to about 1.
constexpr float kSun = 2.4F;
constexpr Vec3f kZenith{0.10F, 0.24F, 0.58F}, kHorizon{0.62F, 0.74F, 0.86F},
    kNadir{0.03F, 0.09F, 0.15F};

Image plainSky() {
  Image sky{{256, 128}, {}, true};
  for (int y = 0; y < sky.size.y; ++y) {
    const auto up = static_cast<float>(std::cos(kPi * (y + 0.5) / sky.size.y));
    const Vec3f far = up > 0 ? kZenith : kNadir;
    const Vec3f color = far + (kHorizon - far) * std::exp(up > 0 ? -5 * up : 12 * up);
    for (int x = 0; x < sky.size.x; ++x) {
      sky.rgba.insert(sky.rgba.end(), {color.x, color.y, color.z, 1});
    }
  }
  return sky;
}

}  // namespace

void writeLights(const UsdPrim& root, const Look& look) {
  const auto light = [&](const char* name, const char* type, const Vec3d& turn, double intensity) {
    return root.child(name, type)
        .sample("float3 xformOp:rotateXYZ", Vec3f(turn))
        .set("uniform token[] xformOpOrder", std::vector<std::string>{"xformOp:rotateXYZ"})
        .sample("float inputs:intensity", static_cast<float>(intensity))
        .sample("float inputs:exposure", static_cast<float>(look.exposure));
  };
  // The middle of a dome's picture is toward its +Z, and a distant light shines along its -Z.
  light("sky", "DomeLight", {0, 180 - look.environmentTurn, 0},
        look.environment ? look.environmentGain : 1);
  if (look.environment) return;
  light("sun", "DistantLight", {-look.sunElevation, 90 - look.sunDirection, 0}, kSun)
      .set("float inputs:angle", 0.53F)
      .set("bool inputs:normalize", true);
}

void writeSky(const UsdPrim& root, const Look& look, const std::filesystem::path& folder,
              const std::string& way) {
  const Image sky = look.environment ? *look.environment : plainSky();
  writeExr(folder / "sky.exr", sky.size, sky.rgba);
  root.child("sky", "DomeLight")
      .set("asset inputs:texture:file", way + "sky.exr")
      .set("token inputs:texture:format", "latlong");
}

}  // namespace spindrift
