#include "engine/vegetation/bed.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"

namespace spindrift {
namespace {

/// Units of textures that are read, and then bindings of buffers that are written.
enum Binding : GLuint { kRoots, kMasks, kSpine, kCoat, kLengths, kNewSpine, kNewCoat, kNewLengths };
constexpr GLuint kFlows = 5;
constexpr size_t kGroupSize = 64, kGrain = 512;

/// As records.glsl reads it.
struct Record {
  Vec3f position;
  float size;
  Vec3f rest;
  uint32_t id;
  Vec3f up;
  float u;
  Vec3f forward;
  float v;
  Vec3f normal;
  uint32_t colorAndCover;
};

uint32_t byteOf(float x) {
  return x > 0 ? static_cast<uint32_t>(std::lround(std::min(x, 1.F) * 255)) : 0;
}

Record recordOf(const Root& root, const Ground& ground, const Vec3d& origin) {
  const Vec2f uv = ground.uvAt(root.site.spot);
  const Vec3f color = ground.colorAt(root.site.spot);
  uint32_t bytes = byteOf(root.cover) << 24;
  for (int i = 0; i < 3; ++i) bytes |= byteOf(std::sqrt(color[i])) << (8 * i);
  return {root.site.now - origin, root.size, root.site.rest, root.id, root.up, uv.x,
          root.forward,           uv.y,      root.normal,    bytes};
}

bool moves(const Pass& pass) { return pass.script->kind == ScriptKind::Motion; }

bool areEqual(const SharedGroundMask& a, const SharedGroundMask& b) {
  return a == b || (a->origin && a->origin == b->origin);
}

}  // namespace

// Octahedral, as in Cigolle and others' survey of unit vectors (2014).
Vec3f SpinePoint::side() const {
  const auto part = [&](int shift) {
    return static_cast<float>(static_cast<int16_t>(packedSide >> shift)) / 32767;
  };
  Vec3f v(part(0), part(16), 0);
  v.z = 1 - std::abs(v.x) - std::abs(v.y);
  const float fold = std::max(-v.z, 0.F);
  return Vec3f(v.x - std::copysign(fold, v.x), v.y - std::copysign(fold, v.y), v.z).normalized();
}

Vec3f CoatPoint::color() const {
  const auto part = [&](int shift) {
    return square(static_cast<float>(packedColor >> shift & 255) / 255);
  };
  return {part(0), part(8), part(16)};
}

Bed::Bed(const Plants& plants, std::vector<Root> roots)
    : scatter_(plants.scatter),
      anatomy_(plants.anatomy),
      roots_(std::move(roots)),
      count_(roots_.size()) {
  if (!roots_.empty()) origin_ = roots_.front().site.now;
  std::vector<Record> records;
  records.reserve(roots_.size());
  for (const Root& root : roots_) records.push_back(recordOf(root, scatter_->ground, origin_));
  records_ = Table(GL_RGBA32UI, Buffer::of(records));
}

void Bed::grow(std::span<Bed* const> beds, const Plants& plants, ScriptPrograms& programs) {
  for (Bed* bed : beds) bed->steps_.resize(plants.passes.size());
  for (size_t number = 0; number < plants.passes.size(); ++number) {
    const Pass& pass = *plants.passes[number];
    const Program* program = nullptr;
    for (Bed* bed : beds) {
      const Step& step = bed->steps_[number];
      if (step.pass == plants.passes[number] && step.done >= bed->count_) continue;
      if (!program) {
        program = &programs.pass(*pass.script, plants.anatomy.kind, !pass.flows.empty());
        setUniforms(*program, pass.uniforms);
        if (const auto& element = plants.anatomy.element) {
          program->set("elementHeight", element->height);
          program->set("elementIsColored", element->colored ? 1 : 0);
          program->set("mossGirths", plants.anatomy.girths);
          program->set("mossSpans", plants.anatomy.spans);
        }
      }
      bed->run(number, plants, *program);
    }
    if (program) glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
  }
  checkGl("growing plants");
}

void Bed::run(size_t number, const Plants& plants, const Program& program) {
  Step& step = steps_[number];
  for (Step& later : std::span(steps_).subspan(number)) later.done = 0;
  step.pass = plants.passes[number];
  const size_t points = roots_.size() * anatomy_.spinePoints();
  if (step.spine.id() == 0) step.spine = Table(GL_RGBA32UI, Buffer(points * sizeof(SpinePoint)));
  if (!moves(*step.pass) && step.coat.id() == 0) {
    step.coat = Table(GL_RGBA32UI, Buffer(points * sizeof(CoatPoint)));
    step.lengths = Table(GL_R32F, Buffer(roots_.size() * sizeof(float)));
  }
  sampleMasks(step);
  bindUpTo(number, program);
  program.set("mossIsMasked", step.masked.empty() ? 0 : 1);
  step.masks.bindTexture(kMasks);
  step.spine.bindStorage(kNewSpine);
  if (moves(*step.pass)) {
    sampleFlows(step, plants);
    step.flows.bindTexture(kFlows);
  } else {
    step.coat.bindStorage(kNewCoat);
    step.lengths.bindStorage(kNewLengths);
  }
  dispatchOver(program, count_);
  step.done = count_;
}

void Bed::sampleMasks(Step& step) const {
  const std::vector<SharedGroundMask>& masks = step.pass->masks;
  if (std::ranges::equal(masks, step.masked, areEqual)) return;
  std::vector<float> values(roots_.size(), 1);
  parallelRuns(roots_.size(), kGrain, [&](size_t begin, size_t end) {
    const std::vector<Site> sites = sitesOf(std::span(roots_).subspan(begin, end - begin));
    for (const SharedGroundMask& mask : masks) {
      const std::vector<float> own = valuesOf(mask, scatter_->ground, sites);
      for (size_t i = begin; i < end; ++i) {
        values[i] *= moves(*step.pass) ? 1 - own[i - begin] : own[i - begin];
      }
    }
  });
  step.masks = Table(GL_R32F, Buffer::of(values));
  step.masked = masks;
}

void Bed::sampleFlows(Step& step, const Plants& plants) const {
  if (const auto& fill = step.pass->displacement.fill) {
    const size_t points = anatomy_.spinePoints();
    std::vector<Vec3f> offsets(count_ * points, Vec3f(0));
    parallelRuns(count_, kGrain, [&](size_t begin, size_t end) {
      for (size_t i = begin; i < end; ++i)
        fill(roots_[i], std::span(offsets).subspan(i * points, points));
    });
    step.flows = Table(GL_RGB32F, Buffer::of(offsets));
  }
  if (step.pass->flows.empty()) return;
  std::vector<Flow::Along> flows(count_, {Vec3f(0), Vec3f(0), Vec3f(0)});
  parallelRuns(count_, kGrain, [&](size_t begin, size_t end) {
    std::vector<Flow::Stem> stems;
    stems.reserve(end - begin);
    for (const Root& root : std::span(roots_).subspan(begin, end - begin)) {
      const Vec3d stem = Vec3d(root.up) * (root.size * plants.stature.length);
      stems.push_back({root.site.now, root.site.now + stem});
    }
    for (const Flow& flow : step.pass->flows)
      flow.add(stems, std::span(flows).subspan(begin, end - begin));
  });
  step.flows = Table(GL_RGB32F, Buffer::of(flows));
}

const Bed::Step& Bed::shapedBefore(size_t end) const {
  while (moves(*steps_[end - 1].pass)) --end;
  return steps_[end - 1];
}

void Bed::bindUpTo(size_t end, const Program& program) const {
  program.set("mossCount", static_cast<int>(count_));
  program.set("mossStrands", anatomy_.strands);
  program.set("mossPoints", anatomy_.points);
  program.set("mossSeed", static_cast<int>(scramble(scatter_->seed + 1) >> 33));
  records_.bindTexture(kRoots);
  if (end == 0) return;
  steps_[end - 1].spine.bindTexture(kSpine);
  shapedBefore(end).coat.bindTexture(kCoat);
  shapedBefore(end).lengths.bindTexture(kLengths);
}

std::vector<SpinePoint> Bed::readSpine(bool moved) const {
  const Step& step = moved ? steps_.back() : shapedBefore(steps_.size());
  return readBuffer<SpinePoint>(step.spine, count_ * anatomy_.spinePoints());
}

std::vector<CoatPoint> Bed::readCoat() const {
  return readBuffer<CoatPoint>(shapedBefore(steps_.size()).coat, count_ * anatomy_.spinePoints());
}

std::vector<float> Bed::readLengths() const {
  return readBuffer<float>(shapedBefore(steps_.size()).lengths, count_);
}

size_t Bed::bytes() const {
  const size_t ofStep = anatomy_.spinePoints() * (sizeof(SpinePoint) + sizeof(CoatPoint));
  return roots_.size() * (sizeof(Root) + sizeof(Record) + steps_.size() * ofStep);
}

Table uploaded(const Element& element) { return {GL_RGBA32F, Buffer::of(element.vertices)}; }

void bindElement(const Program& program, const Element& element, const Table& vertices) {
  program.set("elementHeight", element.height);
  program.set("elementPoints", static_cast<int>(element.points()));
  program.set("elementVariants", element.variants);
  vertices.bindTexture(kMasks);
}

void dispatchOver(const Program& program, size_t count) {
  if (count == 0) return;
  program.use();
  glDispatchCompute(static_cast<GLuint>((count + kGroupSize - 1) / kGroupSize), 1, 1);
}

}  // namespace spindrift
