#include "engine/core/random.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/props/props.h"

namespace spindrift {
namespace {

/// Where the beach meets the water, as a share of the way to the reef.
constexpr double kShore = 0.45;

Vec3f mix(const Vec3f& a, const Vec3f& b, double t) { return a + (b - a) * static_cast<float>(t); }

class Terrain {
 public:
  explicit Terrain(const IslandShape& shape) : shape_(shape) {}

  /// `p` is (x, z) from the center, in units of the radius.
  double heightAt(const Vec2d& p) const {
    const double r = reach(p),
                 coast = r * (1 + 0.3 * noise(p * 2.6, 2, 1) * smoothstep(0.9, 0.5, r));
    const double ridges = 1 - std::abs(noise(p * 5.5, 4, 2));
    const double peak = std::pow(smoothstep(kShore - 0.01, -0.02, coast), 1.1);
    const double land =
        0.04 * smoothstep(kShore, kShore - 0.1, coast) + peak * (0.45 + 0.5 * ridges * ridges);
    if (coast < kShore) return shape_.height * (land + 0.1 * (kShore - coast));

    const double heads = smoothstep(0.25, 0.6, noise(p * 14, 2, 3));
    const double lagoon = shape_.lagoonDepth * (1 - 0.45 * heads) *
                          (1 - square(1 - std::min((coast - kShore) / 0.22, 1.0)));
    const double reef = shape_.reefDepth * (1 + 0.5 * noise(p * 30, 2, 4));
    const double crest = std::lerp(reef, 1.5 * shape_.lagoonDepth, inPass(p));
    const double inside = std::lerp(lagoon, crest, smoothstep(0.84, 0.96, r));
    return -std::lerp(inside, shape_.seaDepth, std::pow(smoothstep(1.02, 1.9, r), 1.2));
  }

  Vec3f colorAt(const Vec2d& p, double height, double upness) const {
    constexpr Vec3f kSand(0.78f, 0.68f, 0.48f), kCoral(0.2f, 0.15f, 0.08f);
    constexpr Vec3f kForest(0.022f, 0.085f, 0.016f), kGrass(0.13f, 0.22f, 0.035f);
    constexpr Vec3f kRock(0.1f, 0.085f, 0.07f), kDeepBed(0.2f, 0.2f, 0.16f);
    constexpr Vec3f kLitter(0.13f, 0.095f, 0.05f);
    const double patches = noise(p * 36, 3, 5), r = reach(p);
    if (height < 0) {
      const double reef = smoothstep(0.86, 0.95, r + 0.06 * patches) * (1 - inPass(p));
      const double heads = smoothstep(0.35, 0.5, noise(p * 14, 2, 3) + 0.2 * patches) *
                           smoothstep(0.5, 0.9, -height / shape_.lagoonDepth);
      return mix(mix(kSand, kCoral, std::max(reef, heads) * (0.8 + 0.2 * patches)), kDeepBed,
                 smoothstep(1.1, 1.5, r));
    }
    const double share = height / shape_.height;
    const Vec3f green = mix(kForest, kGrass, smoothstep(-0.3, 0.7, patches + 0.4 * share));
    const Vec3f cover = mix(green, kRock, smoothstep(0.62, 0.45, upness + 0.1 * patches));
    const Vec3f beach = kSand * static_cast<float>(0.75 + 0.25 * smoothstep(0.0, 0.012, share));
    const Vec3f backshore = mix(beach, kLitter, smoothstep(0.034, 0.052, share + 0.012 * patches));
    return mix(backshore, cover, smoothstep(0.048, 0.085, share + 0.02 * patches));
  }

 private:
  /// 1 on the reef, whose line wanders.
  double reach(const Vec2d& p) const { return p.length() * (1 + 0.1 * noise(p * 1.4, 2, 0)); }

  double inPass(const Vec2d& p) const {
    const double off = std::atan2(p.y, p.x) - radians(shape_.passDirection);
    return smoothstep(0.17, 0.07, std::abs(std::remainder(off, kTwoPi)));
  }

  /// Octaves of value noise, within ±1.
  double noise(Vec2d p, int octaves, int stream) const {
    double sum = 0, weight = 0.65;
    for (int octave = 0; octave < octaves; ++octave, weight *= 0.45) {
      p = Vec2d(0.8 * p.x - 0.6 * p.y + 3.7, 0.6 * p.x + 0.8 * p.y + 1.3) * (octave ? 2.1 : 1);
      const auto corner = [&](int i, int j) {
        return 2 * randomUnit(shape_.seed, stream, octave, std::llround(std::floor(p.x)) + i,
                              std::llround(std::floor(p.y)) + j) -
               1;
      };
      const double u = smoothstep(0.0, 1.0, fraction(p.x)), v = smoothstep(0.0, 1.0, fraction(p.y));
      sum += weight * std::lerp(std::lerp(corner(0, 0), corner(1, 0), u),
                                std::lerp(corner(0, 1), corner(1, 1), u), v);
    }
    return sum;
  }

  const IslandShape& shape_;
};

}  // namespace

Mesh islandMesh(const IslandShape& shape) {
  const Terrain terrain(shape);
  Mesh mesh;
  std::vector<Vec2d> places;
  // Ring n has 6n points, which gives even triangles. They widen beyond the reef.
  const auto index = [](int ring, int i) {
    return static_cast<uint32_t>(ring == 0 ? 0 : 1 + 3 * ring * (ring - 1) + i % (6 * ring));
  };
  for (int ring = 0; ring <= shape.divisions; ++ring) {
    const double s = static_cast<double>(ring) / shape.divisions,
                 r = 1.2 * s + 0.8 * std::pow(s, 8);
    for (int i = 0; i < std::max(6 * ring, 1); ++i) {
      const double angle = kTwoPi * i / std::max(6 * ring, 1);
      const Vec2d& p = places.emplace_back(r * std::cos(angle), r * std::sin(angle));
      mesh.positions.emplace_back(p.x * shape.radius, terrain.heightAt(p), p.y * shape.radius);
      if (ring == 0) continue;
      const int inner = i - i / ring;
      mesh.triangles.push_back({index(ring, i), index(ring - 1, inner), index(ring, i + 1)});
      if (i % ring == ring - 1) continue;
      mesh.triangles.push_back(
          {index(ring, i + 1), index(ring - 1, inner), index(ring - 1, inner + 1)});
    }
  }
  std::vector<Vec3f> normals = smoothNormals(mesh), colors;
  for (size_t i = 0; i < places.size(); ++i) {
    colors.push_back(terrain.colorAt(places[i], mesh.positions[i].y, normals[i].y));
    mesh.positions[i] += shape.center;
  }
  mesh.attributes.set(kNormal, std::move(normals));
  mesh.attributes.set(kColor, std::move(colors));
  return mesh;
}

}  // namespace spindrift
