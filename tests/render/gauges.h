// Reading an ocean through the GLSL that draws it.
#pragma once

#include "engine/core/random.h"
#include "engine/render/sea/gpu_ocean.h"
#include "tests/render/studio.h"

namespace spindrift::test {

inline constexpr ShaderFile kGauge{"gauge.comp", R"(#version 450
#include "ocean/displacement.glsl"
#include "ocean/ripples.glsl"
layout(local_size_x = 1) in;
struct Reading { vec4 moved, ripples; };
layout(std430, binding = 0) readonly buffer Places { vec2 places[]; };
layout(std430, binding = 1) writeonly buffer Readings { Reading readings[]; };
void main() {
  vec2 rest = places[gl_WorkGroupID.x];
  Ripples ripples = ripplesAt(Sight(rest, vec3(0, 1, 0), 1e-5, 1, 1, 0, 0));
  readings[gl_WorkGroupID.x] = Reading(vec4(displacementAt(rest, 0, 1), ripples.breaking),
                                       vec4(ripples.slope, ripples.fold, ripples.lingering));
})"};

struct Reading {
  Vec3f moved;
  float breaking;
  Vec2f slope;
  float fold, lingering;
};

/// Reads the ocean at scattered places, through the GLSL that draws it.
class Gauges {
 public:
  explicit Gauges(std::vector<Vec2f> places) : places_(std::move(places)) {}

  Gauges() {
    for (int i = 0; i < 1000; ++i) {
      places_.emplace_back(400 * randomUnit(1, i) - 200, 400 * randomUnit(2, i) - 200);
    }
  }

  std::vector<Reading> read(GpuOcean& gpu, const std::shared_ptr<const Ocean>& ocean, double time,
                            const Vec2d& anchor = {0, 0}) const {
    gpu.update(ocean, time, anchor);
    const Program program = compile(gpu.features());
    std::vector<Reading> readings(places_.size());
    const Buffer in = Buffer::of(places_), out = Buffer::of(readings);
    in.bindStorage(0);
    out.bindStorage(1);
    gpu.apply(program);
    program.set("viewSamples", 1.F);
    program.dispatch(static_cast<int>(places_.size()));
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(out.id(), 0, static_cast<GLsizeiptr>(std::span(readings).size_bytes()),
                            readings.data());
    return readings;
  }

  std::vector<WaterPoint> expected(const OceanFrame& frame, const Vec2d& anchor = {0, 0}) const {
    std::vector<WaterQuery> queries;
    queries.reserve(places_.size());
    for (const Vec2f& place : places_) queries.push_back({anchor + Vec2d(place)});
    std::vector<WaterPoint> points(queries.size());
    frame.carried(queries, points);
    return points;
  }

 private:
  static Program compile(const std::string& features) {
    std::vector<ShaderFile> files(embeddedShaders().begin(), embeddedShaders().end());
    files.push_back(kGauge);
    return Program({kGauge.path}, files, features);
  }

  HeadlessContext context_;
  std::vector<Vec2f> places_;
};

}  // namespace spindrift::test
