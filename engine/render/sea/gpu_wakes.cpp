#include "engine/render/sea/gpu_wakes.h"

#include "engine/ocean/wake/wake_field.h"
#include "engine/ocean/wake/wake_tiles.h"

namespace spindrift {
namespace {

constexpr GLuint kHeightUnit = 20, kFoamUnit = 21, kTableUnit = 22;

}  // namespace

void GpuWakes::update(std::span<const Wake> wakes, double time, const Vec2d& anchor, bool foams) {
  if (time != time_ || !std::ranges::equal(wakes, wakes_)) upload(wakes, time, foams);
  if (empty()) return;
  std::vector<Vec4f> rows;
  for (const auto& [raster, end] : frames_) {
    const Vec2f axis(raster.axis / raster.cell.x), corner(raster.gridFromWorld(anchor));
    rows.emplace_back(axis.x, axis.y, corner.x, corner.y);
    rows.emplace_back(static_cast<float>(raster.cell.x), static_cast<float>(raster.size.x),
                      static_cast<float>(end), 0);
  }
  const Vec2i size(2, static_cast<int>(frames_.size()));
  if (table_.shape().size != size) table_ = Texture({.format = GL_RGBA32F, .size = size});
  table_.write(GL_FLOAT, rows.data());
}

void GpuWakes::upload(std::span<const Wake> wakes, double time, bool foams) {
  wakes_.clear();  // If this fails, the next update starts again.
  frames_.clear();
  tallest_ = 0;
  int side = 0, layers = 0;
  for (const Wake& wake : wakes) {
    side = std::max(side, wake.lattices->bands.front().size);
    layers += static_cast<int>(wake.bandGains.size());
  }
  if (layers > 0 && (heights_.shape().size.x != side || heights_.shape().layers != layers)) {
    heights_ = Texture({GL_R32F, {side, side}, 1, layers});
    foam_ = Texture({GL_RG8, {side, side}, 1, layers});
    for (const Texture* texture : {&heights_, &foam_}) {
      glClearTexImage(texture->id(), 0, GL_RED, GL_FLOAT, nullptr);
    }
  }
  for (const Wake& wake : wakes) {
    const WakeTiles tiles(wake, time, {.heights = true, .foam = foams});
    const auto end = static_cast<int>(frames_.size() + tiles.tiles().size());
    for (const WakeTile& tile : tiles.tiles()) {
      const int size = tile.frame.size.x, layer = static_cast<int>(frames_.size());
      glTextureSubImage3D(heights_.id(), 0, 0, 0, layer, size, size, 1, GL_RED, GL_FLOAT,
                          tile.heights.data());
      if (foams) {
        glTextureSubImage3D(foam_.id(), 0, 0, 0, layer, size, size, 1, GL_RG, GL_UNSIGNED_BYTE,
                            tile.foam.data());
      }
      frames_.push_back({tile.frame, end});
    }
    tallest_ = std::max(tallest_, wake.tallest());
  }
  wakes_.assign(wakes.begin(), wakes.end());
  time_ = time;
}

void GpuWakes::apply(const Program& program) const {
  if (empty()) return;
  program.set("wakeLayers", static_cast<int>(frames_.size()));
  program.set("wakeTexel", 1 / static_cast<float>(heights_.shape().size.x));
  heights_.bind(kHeightUnit);
  foam_.bind(kFoamUnit);
  table_.bind(kTableUnit);
}

}  // namespace spindrift
