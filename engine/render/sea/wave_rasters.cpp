#include "engine/render/sea/wave_rasters.h"

#include <fmt/core.h>

#include <array>

#include "engine/core/error.h"

namespace spindrift {
namespace {

constexpr int kShelfWidth = 4096;

bool isSilentAtEdge(const Raster<float>& gain) {
  const Vec2i& size = gain.frame.size;
  for (int j = 0; j < size.y; ++j) {
    const int step = j == 0 || j == size.y - 1 ? 1 : size.x - 1;
    for (int i = 0; i < size.x; i += step) {
      if (gain.values[gain.frame.index(i, j)] != 0) return false;
    }
  }
  return true;
}

}  // namespace

void RasterAtlas::hold(std::vector<RasterSource> sources) {
  std::ranges::stable_sort(sources, std::greater(),
                           [](const auto& source) { return source.size().y; });
  std::vector<Place> places, old = std::exchange(places_, {});
  Vec2i corner(0, 0), size(0, 0);
  for (const RasterSource& source : sources) {
    if (std::ranges::count(places, source, &Place::source) > 0) continue;
    if (corner.x + source.size().x > kShelfWidth) corner = {0, size.y};
    places.push_back({source, corner});
    corner.x += source.size().x;
    size = {std::max(size.x, corner.x), std::max(size.y, corner.y + source.size().y)};
  }
  if (places.empty()) return;
  if (std::max(size.x, size.y) > largestTexture()) {
    throw Error(fmt::format("the ocean's {} masks are too many or too fine to draw; combine some",
                            places.size()));
  }
  if (texture_.shape().size != size) {
    const GLenum format = places.front().source.refraction ? GL_RGBA32F : GL_R32F;
    texture_ = Texture({.format = format, .size = size});
    // A look-up at a raster's edge touches its neighbour, with no weight.
    glClearTexImage(texture_.id(), 0, GL_RED, GL_FLOAT, nullptr);
    old.clear();
  }
  for (Place& place : places) {
    const auto kept = std::ranges::find(old, place.source, &Place::source);
    if (kept != old.end() && kept->corner == place.corner) {
      place = *kept;
    } else {
      upload(place);
    }
  }
  places_ = std::move(places);
}

void RasterAtlas::upload(Place& place) const {
  const auto& [gain, refraction] = place.source;
  if (gain) {
    place.greatest = std::ranges::max(gain->values);
    place.silentBeyond = isSilentAtEdge(*gain);
  }
  if (!refraction) {
    return texture_.writePart(place.corner, gain->frame.size, GL_RED, gain->values.data());
  }
  std::vector<std::array<float, 4>> texels(refraction->values.size());
  for (size_t i = 0; i < texels.size(); ++i) {
    const Vec3f& bent = refraction->values[i];
    texels[i] = {bent.x, bent.y, bent.z, gain ? gain->values[i] : 1};
  }
  texture_.writePart(place.corner, refraction->frame.size, GL_RGBA, texels.data());
}

const RasterAtlas::Place& RasterAtlas::find(const RasterSource& source) const {
  const auto found = std::ranges::find(places_, source, &Place::source);
  ensure(found != places_.end(), "an atlas holds every raster of its ocean");
  return *found;
}

void WaveRasters::hold(const WaveGroups& groups) {
  std::vector<RasterSource> plain, bent;
  const auto add = [&](const Gains& product) {
    for (const auto& gain : product) plain.push_back({gain});
  };
  for (const CascadeGroup& group : groups.cascades) add(group.gains);
  for (const SwellGroup& group : groups.swells) {
    add(group.gains);
    if (group.frame) std::ranges::transform(group.swells, std::back_inserter(bent), sourceOf);
  }
  gains.hold(std::move(plain));
  refractions.hold(std::move(bent));
}

double WaveRasters::greatest(const Gains& product) const {
  double most = 1;
  for (const auto& gain : product) most *= gains.find({gain}).greatest;
  return most;
}

}  // namespace spindrift
