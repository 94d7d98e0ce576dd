#include "engine/render/plants/guides.h"

namespace spindrift {
namespace {

constexpr size_t kArrows = 48, kTrails = 110;
constexpr Vec3f kArrowInk(1.6F, 1.9F, 2.2F), kTrailInk(2.6F, 0.9F, 0.12F);
/// As shares of the picture's width.
constexpr float kArrowWidth = 0.0018F, kTrailWidth = 0.0016F;

/// As shaders/plants/guide.vert reads it, from the eye.
struct Segment {
  Vec3f from;
  float width;
  Vec3f to;
  float spare;
  Vec3f ink;
  float opacity;
};

/// Up to `count` plants that are spread evenly over the picture.
std::vector<Root> sampleOf(const Plants& plants, const Viewpoint& view, size_t count) {
  // Tiles are coarse, so many more are looked at than are kept.
  constexpr double kFurthest = 1e4, kLookedAt = 2500;
  const auto sees = [&](const Box3d& box) { return view.sees(box); };
  Thinner thinner(plants, {view.eye(), sees, [](double) { return 1.0; }, 1, kFurthest});
  std::vector<Root> roots;
  const Thinning thinning = thinner.within(kLookedAt);
  for (const Thinning::Tile& tile : thinning.tiles) {
    std::ranges::copy_if(
        plants.rootsIn(tile.place, 0, tile.candidates), std::back_inserter(roots),
        [&](const Root& root) {
          return sees(Box3d(root.site.now + Vec3d(root.up) * (root.size * plants.stature.length)));
        });
  }
  std::ranges::stable_sort(roots, {}, [&](const Root& root) {
    return (root.id + 0.5) * (root.site.now - view.eye()).length2();
  });
  roots.resize(std::min(roots.size(), count));
  return roots;
}

class Sketcher {
 public:
  Sketcher(ScriptPrograms& scripts, const Viewpoint& view) : scripts_(scripts), view_(view) {}

  std::vector<Segment> segments;

  /// The root of a plant feels the current with no delay, so its lean there is the current's push.
  void addArrows(const Plants& plants) {
    const Bed bed = grown(plants, sampleOf(plants, view_, kArrows));
    const std::vector<SpinePoint> moved = bed.readSpine(), rest = bed.readSpine(false);
    const size_t low = std::min(2, plants.anatomy.points - 1);
    for (size_t i = 0; i < bed.count(); ++i) {
      const Root& root = bed.roots()[i];
      const size_t at = i * plants.anatomy.spinePoints() + low;
      const Vec3d lean((moved[at].position - rest[at].position) /
                       std::max(rest[at].position.length(), 1e-9F));
      const Vec3d over =
          root.site.now + Vec3d(root.up) * (1.25 * plants.stature.length * plants.scatter->size);
      // Of one size in the picture, so that near ones do not hide it.
      constexpr double kLengthPerMetreAway = 0.16;
      const Vec3d shaft = lean * (kLengthPerMetreAway * (over - view_.eye()).length());
      const Vec3d tip = over + shaft / 2,
                  barb = shaft.cross((tip - view_.eye()).normalized()) * 0.14;
      add(over - shaft / 2, tip, kArrowWidth, kArrowInk, 0.9F);
      for (const double side : {-1, 1})
        add(tip, tip - shaft * 0.3 + barb * side, kArrowWidth, kArrowInk, 0.9F);
    }
  }

  void addTrails(const StagePlants& staged) {
    const Plants& plants = *staged.plants;
    const std::vector<Root> roots = sampleOf(plants, view_, kTrails);
    Bed bed = grown(plants, roots);
    std::vector<Vec3d> later = tipsOf(bed, plants.anatomy);
    const Scatter* sown = plants.scatter.get();
    for (size_t step = 0; step < staged.past.size(); ++step) {
      const Plants& then = *staged.past[step];
      if (std::exchange(sown, then.scatter.get()) != then.scatter.get())
        bed = Bed(then, rootsAt(then, plants, roots));
      Bed::grow(std::array{&bed}, then, scripts_);
      std::vector<Vec3d> earlier = tipsOf(bed, then.anatomy);
      const float left = 1 - static_cast<float>(step) / static_cast<float>(staged.past.size());
      for (size_t i = 0; i < later.size(); ++i)
        add(later[i], earlier[i], kTrailWidth * (0.5F + left), kTrailInk, left);
      later = std::move(earlier);
    }
  }

 private:
  Bed grown(const Plants& plants, std::vector<Root> roots) {
    Bed bed(plants, std::move(roots));
    Bed::grow(std::array{&bed}, plants, scripts_);
    return bed;
  }

  static std::vector<Vec3d> tipsOf(const Bed& bed, const Anatomy& anatomy) {
    const std::vector<SpinePoint> spine = bed.readSpine();
    std::vector<Vec3d> tips(bed.count());
    for (size_t i = 0; i < tips.size(); ++i) {
      tips[i] =
          bed.roots()[i].site.now + Vec3d(spine[(i + 1) * anatomy.spinePoints() - 1].position);
    }
    return tips;
  }

  void add(const Vec3d& from, const Vec3d& to, float width, const Vec3f& ink, float opacity) {
    if (from != to)
      segments.push_back({from - view_.eye(), width, to - view_.eye(), 0, ink, opacity});
  }

  ScriptPrograms& scripts_;
  const Viewpoint& view_;
};

}  // namespace

void drawGuides(const std::vector<StagePlants>& plants, ScriptPrograms& scripts, Programs& programs,
                const Viewpoint& view, double exposure) {
  Sketcher sketcher(scripts, view);
  for (const StagePlants& each : plants) {
    if (each.plants->trails) sketcher.addTrails(each);
    if (each.plants->arrows) sketcher.addArrows(*each.plants);
  }
  if (sketcher.segments.empty()) return;
  for (Segment& segment : sketcher.segments)
    segment.ink *= static_cast<float>(std::exp2(-exposure));
  const Program& program = programs.get({"plants/guide.vert", "plants/guide.frag"});
  const Buffer segments = Buffer::of(sketcher.segments);
  const VertexArray none;
  const Enabled blend(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  view.apply(program);
  program.use();
  segments.bindStorage(0);
  none.bind();
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(6 * sketcher.segments.size()));
  glBlendFunc(GL_ONE, GL_ONE);
}

}  // namespace spindrift
