#include "engine/strands/trees/skin.h"

#include "engine/core/parallel.h"

namespace spindrift {
namespace {

using Imath::Quatf;

/// Velocities look this many seconds ahead.
constexpr float kAhead = 0.004F;

}  // namespace

size_t Skin::bytes() const {
  size_t sum = mesh->bytes();
  for (const SkinLevel& level : levels) {
    sum += level.vertices.size() * sizeof(SkinLevel::Vertex) +
           level.triangles.size() * sizeof(Triangle);
  }
  return sum;
}

DualQuaternion boneOf(const Vec3f& restEnd, const Vec3f& offset, const Quatf& rotation) {
  const Vec3f shift = offset + (restEnd - rotation.rotateVector(restEnd));
  return {rotation, Quatf(0, shift / 2) * rotation};
}

std::vector<DualQuaternion> bonesOf(const Strands& strands, const SkinLevel& level) {
  std::vector<DualQuaternion> bones(level.bones.size());
  for (size_t i = 0; i < bones.size() && !strands.offsets.empty(); ++i) {
    const int32_t segment = level.bones[i];
    bones[i] = boneOf(Vec3f(strands.rest->positions[segment] - strands.skin->origin),
                      strands.offsets[segment], strands.rotations[segment]);
  }
  return bones;
}

Mesh deformed(const SkinLevel& level, std::span<const DualQuaternion> bones,
              const Flutter& flutter) {
  const size_t count = level.vertices.size();
  Mesh mesh{std::vector(count, Vec3d(0)), level.triangles};
  std::vector<Vec3f> normals(count, Vec3f(0)), colors = normals;
  parallelRuns(count, 4096, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      const SkinLevel::Vertex& vertex = level.vertices[i];
      const DualQuaternion &a = bones[static_cast<size_t>(vertex.bones[0])],
                           &b = bones[static_cast<size_t>(vertex.bones[1])];
      // q and -q are one rotation, and must be blended on the same side.
      const float first = 1 - vertex.blend, second = std::copysign(vertex.blend, a.real ^ b.real);
      const Quatf sum = a.real * first + b.real * second;
      const Quatf real = sum / sum.length(),
                  dual = (a.dual * first + b.dual * second) / sum.length();
      const Vec3f rest =
          vertex.position + vertex.normal * (vertex.flutter * flutter.at(vertex.phase));
      mesh.positions[i] = Vec3d(real.rotateVector(rest) + (dual * ~real).v * 2.f);
      normals[i] = real.rotateVector(vertex.normal);
      colors[i] = vertex.color;
    }
  });
  mesh.attributes.set(kNormal, std::move(normals));
  mesh.attributes.set(kColor, std::move(colors));
  return mesh;
}

Mesh meshOf(const Strands& strands) {
  if (!strands.skin) return curvesOf(strands);
  const Skin& skin = *strands.skin;
  const SkinLevel& level = skin.levels.front();
  Mesh mesh = deformed(level, bonesOf(strands, level), strands.flutter);
  std::vector<Vec3f> velocities(mesh.positions.size(), Vec3f(0));
  if (!strands.velocities.empty()) {
    Strands later = strands;
    later.flutter.time += kAhead;
    for (size_t i = 0; i < later.offsets.size(); ++i) {
      later.offsets[i] += kAhead * strands.velocities[i];
      const int32_t parent = strands.rest->parents[i];
      if (parent < 0) continue;
      const Vec3f span(strands.position(i) - strands.position(parent));
      const Vec3f turn = span.cross(strands.velocities[i] - strands.velocities[parent]) *
                         (kAhead / span.length2());
      later.rotations[i] = Quatf(1, turn / 2).normalized() * strands.rotations[i];
    }
    const Mesh next = deformed(level, bonesOf(later, level), later.flutter);
    for (size_t i = 0; i < velocities.size(); ++i)
      velocities[i] = Vec3f(next.positions[i] - mesh.positions[i]) / kAhead;
  }
  std::vector<int32_t> limbs;
  limbs.reserve(level.vertices.size());
  for (const SkinLevel::Vertex& vertex : level.vertices) {
    limbs.push_back(strands.rest->curves[level.bones[static_cast<size_t>(vertex.bones[0])]]);
  }
  for (Vec3d& position : mesh.positions) position += skin.origin;
  mesh.attributes.set(kVelocity, std::move(velocities));
  mesh.attributes.set(kLimb, std::move(limbs));
  for (const Attribute& attribute : skin.mesh->attributes) {
    if (std::ranges::find(mesh.attributes, attribute.name, &Attribute::name) ==
        mesh.attributes.end())
      mesh.attributes.set(attribute);
  }
  return mesh;
}

}  // namespace spindrift
