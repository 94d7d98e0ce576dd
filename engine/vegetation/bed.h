// Some plants in the card's memory, and the passes that grow them there. The viewport and exports
// both come through here, so they run the same scripts on the same roots.
#pragma once

#include "engine/gpu/table.h"
#include "engine/vegetation/plants.h"
#include "engine/vegetation/script_programs.h"

namespace spindrift {

/// A point of a strand, as shaders/plants/records.glsl stores it. The spine is what motion changes.
struct SpinePoint {
  Vec3f position;  ///< from the root, along the world's axes
  uint32_t packedSide;

  Vec3f side() const;
};
struct CoatPoint {
  float width;  ///< negative if the strand is round
  float along;  ///< metres from the plant's root
  uint32_t packedColor;
  int32_t parent;  ///< the plant's point that the strand grows from, or -1

  Vec3f color() const;
};

/// It lives and dies with one context current. It keeps each pass's result, so that only the passes
/// that change are run again.
class Bed {
 public:
  /// All the roots are of the plants' scatter.
  Bed(const Plants& plants, std::vector<Root> roots);

  const std::vector<Root>& roots() const { return roots_; }
  /// What the roots' positions are stored from.
  const Vec3d& origin() const { return origin_; }

  /// How many of the roots to grow, from the first. By default, all.
  size_t count() const { return count_; }
  void setCount(size_t count) { count_ = std::min(count, roots_.size()); }

  /// Brings every bed up to date, a pass at a time.
  static void grow(std::span<Bed* const> beds, const Plants& plants, ScriptPrograms& programs);

  /// Once grown: binds the result as a pass's input, and sets the uniforms of records.glsl.
  void bind(const Program& program) const { bindUpTo(steps_.size(), program); }

  /// The result, or the spine as it was before any motion that ends the passes.
  std::vector<SpinePoint> readSpine(bool moved = true) const;
  std::vector<CoatPoint> readCoat() const;
  std::vector<float> readLengths() const;

  size_t bytes() const;

 private:
  struct Step {
    std::shared_ptr<const Pass> pass;
    size_t done = 0;
    Table spine, coat, lengths;  ///< a motion has the first alone
    std::vector<SharedGroundMask> masked;
    Table masks, flows;
  };

  void run(size_t number, const Plants& plants, const Program& program);
  void sampleMasks(Step& step) const;
  void sampleFlows(Step& step, const Plants& plants) const;
  void bindUpTo(size_t end, const Program& program) const;
  const Step& shapedBefore(size_t end) const;

  std::shared_ptr<const Scatter> scatter_;
  Anatomy anatomy_;
  std::vector<Root> roots_;
  size_t count_;
  Vec3d origin_{0, 0, 0};
  Table records_;
  std::vector<Step> steps_;
};

/// The first `count` values of a buffer that shaders have written.
template <class T>
std::vector<T> readBuffer(const Buffer& buffer, size_t count) {
  std::vector<T> values(count);
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  glGetNamedBufferSubData(buffer.id(), 0, static_cast<GLsizeiptr>(count * sizeof(T)),
                          values.data());
  checkGl("reading plants back");
  return values;
}

Table uploaded(const Element& element);

/// For a program that includes shaders/plants/skin.glsl.
void bindElement(const Program& program, const Element& element, const Table& vertices);

/// Runs a program of shaders/plants/ once for each of `count` things.
void dispatchOver(const Program& program, size_t count);

}  // namespace spindrift
