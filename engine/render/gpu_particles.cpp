#include "engine/render/gpu_particles.h"

#include <cstddef>

#include "engine/core/parallel.h"
#include "engine/geometry/particle_attributes.h"

namespace spindrift {
namespace {

constexpr size_t kGrain = 32768;

struct Vertex {
  Vec3f offset;  ///< from the middle of them all
  float radius;
  Vec3f value;  ///< a bead's colour, or whitewater's velocity
  float kind, opacity;
};

/// For particles that have none: about a third of their spacing, were they to fill their bounds.
float guessedRadius(const Box3d& bounds, size_t count) {
  const Vec3d size = bounds.size() + Vec3d(0.02 * bounds.size().length());
  const double radius = 0.3 * std::cbrt(size.x * size.y * size.z / static_cast<double>(count));
  return radius > 0 ? static_cast<float>(radius) : 0.05F;
}

}  // namespace

Vec3f speedColour(float speed) {
  constexpr Vec3f kStill(0.01F, 0.06F, 0.42F), kBrisk(0.03F, 0.55F, 0.72F), kFast(0.95F, 0.97F, 1);
  constexpr float kBriskSpeed = 2, kFastSpeed = 6;
  if (!(speed > kBriskSpeed))
    return kStill + (kBrisk - kStill) * (speed > 0 ? speed / kBriskSpeed : 0);
  return kBrisk +
         (kFast - kBrisk) * std::min((speed - kBriskSpeed) / (kFastSpeed - kBriskSpeed), 1.F);
}

GpuParticles::GpuParticles(std::shared_ptr<const Mesh> mesh, const Progress& progress)
    : mesh_(std::move(mesh)),
      isWhitewater_(mesh_->attributes.find<int32_t>(kWhitewaterKind) != nullptr) {
  const Attributes& attributes = mesh_->attributes;
  const auto* radii = attributes.find<float>(kParticleRadius);
  const auto* velocities = attributes.find<Vec3f>(kVelocity);
  const auto* colors = attributes.find<Vec3f>(kColor);
  const auto* kinds = attributes.find<int32_t>(kWhitewaterKind);
  const auto* opacities = attributes.find<float>(kParticleOpacity);
  const Box3d bounds = mesh_->bounds();
  const float guess = guessedRadius(bounds, mesh_->positions.size());
  middle_ = bounds.center();

  std::vector<Vertex> vertices(mesh_->positions.size());
  const auto fill = [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      Vec3f value = velocities ? (*velocities)[i] : Vec3f(0);
      if (!kinds) value = colors ? (*colors)[i] : speedColour(value.length());
      vertices[i] = {mesh_->positions[i] - middle_, radii ? (*radii)[i] : guess, value,
                     kinds ? static_cast<float>((*kinds)[i]) : 0, opacities ? (*opacities)[i] : 1};
    }
  };
  parallelRuns(vertices.size(), kGrain, fill, progress);
  vertices_ = Buffer::of(vertices);
  layout_.attribute(0, vertices_, 4, offsetof(Vertex, offset), sizeof(Vertex));
  layout_.attribute(1, vertices_, 3, offsetof(Vertex, value), sizeof(Vertex));
  layout_.attribute(2, vertices_, 2, offsetof(Vertex, kind), sizeof(Vertex));
}

void GpuParticles::draw(const Program& program, const Vec3d& eye, Pacer& pacer) const {
  const Enabled sized(GL_PROGRAM_POINT_SIZE);
  program.set("middleFromEye", Vec3f(middle_ - eye));
  program.use();
  layout_.bind();
  for (size_t first = 0; first < mesh_->positions.size(); first += kGrain) {
    const size_t count = std::min(kGrain, mesh_->positions.size() - first);
    glDrawArrays(GL_POINTS, static_cast<GLint>(first), static_cast<GLsizei>(count));
    pacer.spend(count);
  }
}

}  // namespace spindrift
