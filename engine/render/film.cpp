#include "engine/render/film.h"

#include <fmt/core.h>

#include <array>

#include "engine/core/error.h"
#include "engine/core/memory.h"

namespace spindrift {
namespace {

constexpr GLuint kSurfaceUnit = 2, kNormalUnit = 3, kSolidUnit = 9, kLightUnit = 0;
constexpr std::array<float, 4> kBlack{0, 0, 0, 0};

void requireRoomFor(const Vec2i& size) {
  const int limit = largestTexture();
  if (std::max(size.x, size.y) > limit) {
    throw Error(fmt::format("a picture of {}x{} is too large: the graphics driver's limit is {}",
                            size.x, size.y, limit));
  }
  constexpr double kBytesPerPixel = 136;  // Six targets, a linear print, and its copy.
  const double needed = kBytesPerPixel * size.x * size.y;
  const auto available = static_cast<double>(availableMemory());
  if (needed > available) {
    throw Error(fmt::format("a picture of {}x{} needs {} of memory, and {} is free", size.x, size.y,
                            formatBytes(needed), formatBytes(available)));
  }
}

}  // namespace

struct Film::Targets {
  Vec2i size;
  Texture surface{{.format = GL_RGBA32F, .size = size}};
  Texture normal{{.format = GL_RGBA32F, .size = size}};
  Texture depth{{.format = GL_DEPTH32F_STENCIL8, .size = size}};
  Texture light{{.format = GL_RGBA32F, .size = size}};
  Framebuffer surfaces{{&surface}, &depth};
  Framebuffer surfacesAndNormals{{&surface, &normal}, &depth};
  Framebuffer shading{{&light}, &depth};
  Print solids, passes;  ///< made when first asked for
};

Film::Film()
    : plain_({"cover.vert", "film/plain.frag"}), still_({"cover.vert", "film/still.frag"}) {}
Film::~Film() = default;

void Film::start(const Vec2i& shadedSize, const Vec2i& fullSize, const Stock& stock) {
  if (fullSize != fullSize_) requireRoomFor(fullSize);
  if (!targets_ || targets_->size != shadedSize) {
    targets_.reset();
    targets_ = std::make_unique<Targets>(shadedSize);
  }
  fullSize_ = fullSize;
  stock_ = stock;
  targets_->shading.bind();
  glClearBufferfv(GL_COLOR, 0, kBlack.data());
}

void Film::startSample() const {
  targetSurfaces();
  glClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 0);
}

void Film::targetSolids() {
  Print& solids = targets_->solids;
  if (solids.texture.id() == 0) {
    solids.texture = Texture({.format = GL_RGBA32UI, .size = targets_->size});
    solids.target = Framebuffer({&solids.texture}, &targets_->depth);
  }
  solids.target.bind();
  glClearBufferuiv(GL_COLOR, 0, std::array<GLuint, 4>{}.data());
}

void Film::targetSurfaces() const { targets_->surfaces.bind(); }

void Film::targetNormalsToo() const { targets_->surfacesAndNormals.bind(); }

void Film::targetLight() const {
  targets_->shading.bind();
  targets_->surface.bind(kSurfaceUnit);
  targets_->normal.bind(kNormalUnit);
  targets_->solids.texture.bind(kSolidUnit);
}

void Film::targetPasses(bool clear) {
  Print& passes = targets_->passes;
  if (passes.texture.id() == 0) {
    passes.texture = Texture({.format = GL_RGBA32F, .size = targets_->size});
    passes.target = Framebuffer({&passes.texture}, &targets_->depth);
  }
  passes.target.bind();
  if (clear) glClearBufferfv(GL_COLOR, 0, kBlack.data());
}

std::vector<float> Film::readPasses() const {
  ensure(targets_ && targets_->passes.texture.id() != 0, "passes are drawn before they are read");
  std::vector<float> values(size_t{4} * targets_->size.x * targets_->size.y);
  targets_->passes.texture.read(GL_FLOAT, std::as_writable_bytes(std::span(values)));
  return values;
}

void Film::print(Print& onto, const TextureShape& shape, bool forDisplay) const {
  if (onto.texture.shape().size != shape.size) {
    onto.texture = Texture(shape);
    onto.target = Framebuffer({&onto.texture});
  }
  onto.target.bind();
  targets_->light.bind(kLightUnit);
  const bool glare = forDisplay && stock_.glare;
  // At the same size, filtering would read four texels to return one.
  const GLint filter = shape.size == targets_->size && !glare ? GL_NEAREST : GL_LINEAR;
  glTextureParameteri(targets_->light.id(), GL_TEXTURE_MIN_FILTER, filter);
  glTextureParameteri(targets_->light.id(), GL_TEXTURE_MAG_FILTER, filter);
  const Program& program = glare ? still_ : plain_;
  program.set("printSize", Vec2f(shape.size));
  program.set("gain", static_cast<float>(std::exp2(stock_.exposure)));
  program.set("forDisplay", forDisplay ? 1 : 0);
  program.set("filmic", stock_.filmic ? 1 : 0);
  program.cover();
}

void Film::overlay(const std::shared_ptr<const ImagePlane>& plane, const Camera& camera) {
  if (plane && plane != plane_) {
    const Vec2i& size = plane->image.size;
    requireRoomFor(size);
    if (plate_.shape().size != size) plate_ = Texture({.format = GL_RGBA32F, .size = size});
    plate_.write(GL_FLOAT, plane->image.rgba.data());
  }
  plane_ = plane;
  if (!plane) return;
  const double width = 2 * std::tan(radians(plane->camera.fov / 2)) * camera.focalPixels();
  const Vec2d pixels = Vec2d(plane->image.size) * (width / plane->image.size.x);
  platesAcross_ = Vec2d(camera.resolution) / pixels;
}

Picture Film::develop(bool fullSize) {
  ensure(targets_ != nullptr, "a picture is drawn before it is read");
  Picture picture{.size = fullSize ? fullSize_ : targets_->size};
  print(display_, {.size = picture.size}, true);
  if (plane_) {
    const Program& program = programs_.get({"cover.vert", "film/plate.frag"});
    const Enabled blend(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    plate_.bind(kLightUnit);
    program.set("printSize", Vec2f(picture.size));
    program.set("platesAcross", platesAcross_);
    program.set("opacity", static_cast<float>(plane_->opacity));
    program.set("isLinear", plane_->image.linear ? 1 : 0);
    program.cover();
  }
  picture.rgba.resize(size_t{4} * picture.size.x * picture.size.y);
  display_.texture.read(GL_UNSIGNED_BYTE, std::as_writable_bytes(std::span(picture.rgba)));
  return picture;
}

std::vector<float> Film::readLinear() {
  ensure(targets_ != nullptr, "a picture is drawn before it is read");
  Print linear;
  print(linear, {.format = GL_RGBA32F, .size = fullSize_}, false);
  std::vector<float> rgba(size_t{4} * fullSize_.x * fullSize_.y);
  linear.texture.read(GL_FLOAT, std::as_writable_bytes(std::span(rgba)));
  return rgba;
}

}  // namespace spindrift
