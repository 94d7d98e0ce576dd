#include "engine/strands/trees/segment_finder.h"

#include <array>

namespace spindrift {
namespace {

constexpr size_t kNeighbours = 12;

/// A segment has a particle to each diameter, up to so many.
constexpr double kMostParticles = 8;

/// Over a radius.
constexpr double kTie = 0.1;

}  // namespace

struct SegmentFinder::Search {
  const Vec3d& point;
  const std::function<bool(int32_t)>& allowed;
  std::vector<std::pair<double, int32_t>> heap;

  double reach() const { return heap.size() < kNeighbours ? HUGE_VAL : heap.front().first; }

  void visit(std::span<const Particle> part) {
    if (part.empty()) return;
    const size_t middle = part.size() / 2;
    const Particle& particle = part[middle];
    const double distance = (point - particle.centre).length() - particle.radius;
    if (distance < reach() && (!allowed || allowed(particle.segment))) {
      if (heap.size() == kNeighbours) std::ranges::pop_heap(heap), heap.pop_back();
      heap.emplace_back(distance, particle.segment);
      std::ranges::push_heap(heap);
    }
    const double beyond = point[particle.axis] - particle.centre[particle.axis];
    const std::array halves{part.first(middle), part.subspan(middle + 1)};
    visit(halves[beyond > 0 ? 1 : 0]);
    if (std::abs(beyond) - particle.widest < reach()) visit(halves[beyond > 0 ? 0 : 1]);
  }
};

SegmentFinder::SegmentFinder(const Skeleton& skeleton) : skeleton_(skeleton) {
  for (size_t i = 0; i < skeleton.size(); ++i) {
    if (skeleton.parents[i] < 0) continue;
    const Vec3d &start = skeleton.positions[skeleton.parents[i]],
                span = skeleton.positions[i] - start;
    const double radius = skeleton.radii[i];
    const double count =
        std::clamp(std::ceil(span.length() / (2 * radius + 1e-9)), 2.0, kMostParticles);
    for (int n = 0; n < count; ++n)
      particles_.push_back({start + span * ((n + 0.5) / count), radius, static_cast<int32_t>(i)});
  }
  build(particles_);
}

double SegmentFinder::build(std::span<Particle> particles) {
  if (particles.empty()) return 0;
  Box3d box;
  for (const Particle& particle : particles) box.extendBy(particle.centre);
  const auto axis = static_cast<int>(box.majorAxis());
  const size_t middle = particles.size() / 2;
  std::ranges::nth_element(particles, particles.begin() + static_cast<ptrdiff_t>(middle), {},
                           [axis](const Particle& particle) { return particle.centre[axis]; });
  Particle& root = particles[middle];
  root.axis = axis;
  return root.widest = std::max(
             {root.radius, build(particles.first(middle)), build(particles.subspan(middle + 1))});
}

SegmentFinder::Found SegmentFinder::nearest(const Vec3d& point,
                                            const std::function<bool(int32_t)>& allowed) const {
  Search search{point, allowed};
  search.visit(particles_);
  Found best;
  double least = HUGE_VAL;
  for (const auto& [unused, segment] : search.heap) {
    const int32_t parent = skeleton_.parents[segment];
    const Vec3d &start = skeleton_.positions[parent], span = skeleton_.positions[segment] - start;
    const double share =
        std::clamp((point - start).dot(span) / (span.length2() + 1e-300), 0.0, 1.0);
    const bool tapers = skeleton_.curves[parent] == skeleton_.curves[segment];
    const double radius =
        std::lerp(skeleton_.radii[tapers ? parent : segment], skeleton_.radii[segment], share);
    const double clearance = (point - start - share * span).length() - radius;
    // The ball at a segment's start is its parent's end, and a tie there goes to the parent.
    const bool isBehind = share * span.length() < kTie * radius && skeleton_.parents[parent] >= 0;
    const double miss = std::abs(clearance) + (isBehind ? kTie * radius : 0);
    if (miss < least) least = miss, best = {segment, share, clearance};
  }
  return best;
}

}  // namespace spindrift
