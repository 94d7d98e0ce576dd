#include "engine/render/plants/grove.h"

#include "engine/core/parallel.h"
#include "engine/strands/clips/forest.h"

namespace spindrift {
namespace {

/// A level is fine enough while its leaves are no wider than this many samples.
constexpr double kFinestPixels = 2.5;

/// The shadow map takes in so many heights of the nearest tree beyond it.
constexpr double kHeightsInShadow = 7;

constexpr size_t kVerticesPerDraw = size_t{1} << 15;

struct Seen {
  const Forest* forest = nullptr;  ///< with `plant`; or else `strands`
  DressedPlant plant;
  const Strands* strands = nullptr;
  std::shared_ptr<const Skin> skin;
  Box3d box;
  double distance = 0;
  size_t detail = 0;

  const SkinLevel& level() const { return skin->levels[detail]; }
};

/// As draw.vert reads it.
struct TreeRecord {
  Vec3f fromEye;
  float scale;
  Vec2f heading;
  float flutter, turns;
};

std::vector<Seen> treesInView(const Stage& stage, const Viewpoint& view) {
  std::vector<Seen> seen;
  const auto add = [&](Seen tree) {
    // One just out of the picture may cast a shadow into it.
    const Vec3d margin(0.3 * tree.box.size().y);
    if (!view.sees({tree.box.min - margin, tree.box.max + margin})) return;
    tree.distance =
        std::max((tree.box.center() - view.eye()).length(), 0.3 * tree.box.size().length());
    seen.push_back(std::move(tree));
  };
  for (const auto& forest : stage.forests) {
    for (const DressedPlant& plant : *forest->plants) {
      const std::shared_ptr<const Skin>& skin = forest->assets[plant.asset]->plant.skin;
      const Box3d& own = skin->bounds;
      const double reach =
          std::max({-own.min.x, own.max.x, -own.min.z, own.max.z}) + 0.15 * own.max.y;
      add({forest.get(),
           plant,
           nullptr,
           skin,
           {plant.position + plant.scale * Vec3d(-reach, own.min.y, -reach),
            plant.position + plant.scale * Vec3d(reach, own.max.y, reach)}});
    }
  }
  for (const auto& strands : stage.trees) {
    const Skin& skin = *strands->skin;
    Box3d box(skin.bounds.min + skin.origin, skin.bounds.max + skin.origin), rest, now;
    for (size_t i = 0; i < strands->rest->size(); ++i)
      rest.extendBy(strands->rest->positions[i]), now.extendBy(strands->position(i));
    const Vec3d beyond(std::max((box.size() - rest.size()).length(), 0.0));
    add({nullptr,
         {.position = skin.origin},
         strands.get(),
         strands->skin,
         {now.min - beyond, now.max + beyond}});
  }
  return seen;
}

/// Coarsens them all alike, as seen, until they fit the budget or can go no further.
void chooseDetail(std::vector<Seen>& trees, const Viewpoint& view, const PlantQuality& quality) {
  constexpr double kCoarser = 1.25, kCoarsestPixels = 200;
  double pixels = kFinestPixels / std::sqrt(quality.samples) / kCoarser, triangles = HUGE_VAL;
  while (triangles > quality.triangles() && pixels * kCoarser < kCoarsestPixels) {
    pixels *= kCoarser;
    triangles = 0;
    for (Seen& tree : trees) {
      const double metres = pixels * tree.distance / (view.focalPixels() * tree.plant.scale);
      while (tree.detail + 1 < tree.skin->levels.size() &&
             tree.skin->levels[tree.detail + 1].detail < metres)
        ++tree.detail;
      triangles += static_cast<double>(tree.level().triangles.size());
    }
  }
}

}  // namespace

void Grove::makeResident(const std::shared_ptr<const Skin>& skin, const SkinLevel& level) {
  const auto [entry, fresh] = resident_.try_emplace(&level);
  if (!fresh) return;
  Resident& resident = entry->second;
  resident.skin = skin;
  resident.copies = std::max<size_t>(kVerticesPerDraw / level.vertices.size(), 1);
  std::vector<Triangle> faces;
  for (size_t copy = 0; copy < resident.copies; ++copy) {
    const auto base = static_cast<uint32_t>(copy * level.vertices.size());
    for (const auto& [a, b, c] : level.triangles) faces.push_back({base + a, base + b, base + c});
  }
  resident.vertices = Table(GL_RGBA32F, Buffer::of(level.vertices));
  resident.indices = Buffer::of(faces);
  resident.layout.indices(resident.indices);
}

void Grove::update(const Stage& stage, const Viewpoint& view, const PlantQuality& quality,
                   const Progress& progress) {
  drawn_ = 0;
  batches_.clear();
  near_ = {};
  identity_.clear();
  for (const auto& forest : stage.forests) identity_.push_back(forest->plants.get());
  for (const auto& strands : stage.trees) identity_.push_back(strands->skin.get());
  std::vector<Seen> seen = treesInView(stage, view);
  std::erase_if(resident_, [&](const auto& entry) {
    return std::ranges::count(seen, entry.second.skin, &Seen::skin) == 0;
  });
  if (seen.empty()) return;
  chooseDetail(seen, view, quality);
  std::ranges::stable_sort(seen, {}, &Seen::distance);
  const double shadowed =
      seen.front().distance + kHeightsInShadow * std::max(seen.front().box.size().y, 5.0);

  // By level, in the order of each one's nearest tree, so that no address decides a picture.
  std::map<const SkinLevel*, size_t> order;
  for (const Seen& tree : seen) order.try_emplace(&tree.level(), order.size());
  std::ranges::stable_sort(seen, {}, [&](const Seen& tree) { return order[&tree.level()]; });
  std::vector<size_t> firstBones{0};
  for (size_t i = 0; i < seen.size(); ++i) {
    const Seen& tree = seen[i];
    if (batches_.empty() || batches_.back().level != &tree.level()) {
      makeResident(tree.skin, tree.level());
      batches_.push_back({&tree.level(), i, firstBones.back()});
    }
    ++batches_.back().trees;
    if (tree.distance < shadowed) ++batches_.back().nearTrees, near_.extendBy(tree.box);
    firstBones.push_back(firstBones.back() + tree.level().bones.size());
  }

  std::vector<DualQuaternion> bones(firstBones.back());
  std::vector<TreeRecord> records(seen.size());
  parallelRuns(
      seen.size(), 8,
      [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
          const auto& [forest, plant, strands, skin, box, distance, detail] = seen[i];
          std::ranges::copy(
              forest ? forest->bonesOf(plant, detail) : bonesOf(*strands, seen[i].level()),
              bones.begin() + static_cast<ptrdiff_t>(firstBones[i]));
          const Flutter flutter = forest ? forest->flutterOf(plant) : strands->flutter;
          records[i] = {
              Vec3f(plant.position - view.eye()), static_cast<float>(plant.scale),
              Vec2f(Vec2d(std::cos(radians(plant.heading)), std::sin(radians(plant.heading)))),
              static_cast<float>(flutter.amount),
              static_cast<float>(fraction(flutter.time * Flutter::kRate / 3))};
        }
      },
      progress);
  trees_ = Table(GL_RGBA32F, Buffer::of(records));
  bones_ = Table(GL_RGBA32F, Buffer::of(bones));
  drawn_ = seen.size();
}

void Grove::draw(Programs& programs, const Viewpoint& view,
                 const std::function<void(const Program&)>& aim, Pacer& pacer) const {
  for (const Batch& batch : empty() ? std::span<const Batch>() : std::span(batches_)) {
    const SkinLevel& level = *batch.level;
    const Resident& resident = resident_.at(&level);
    const std::string features = &level == resident.skin->levels.data() ? " BLENDS" : "";
    const Program& program = aim ? programs.get({"trees/draw.vert"}, features + " SHADOW")
                                 : programs.get({"trees/draw.vert", "trees/draw.frag"}, features);
    view.apply(program);
    if (aim) aim(program);
    program.set("verticesPerTree", static_cast<int>(level.vertices.size()));
    program.set("bonesPerTree", static_cast<int>(level.bones.size()));
    program.use();
    resident.vertices.bindTexture(0);
    trees_.bindTexture(1);
    bones_.bindTexture(2);
    resident.layout.bind();
    const size_t count = aim ? batch.nearTrees : batch.trees;
    for (size_t first = 0; first < count; first += resident.copies) {
      const size_t triangles = std::min(resident.copies, count - first) * level.triangles.size();
      program.set("firstTree", static_cast<int>(batch.firstTree + first));
      program.set("firstBone", static_cast<int>(batch.firstBone + first * level.bones.size()));
      glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * triangles), GL_UNSIGNED_INT, nullptr);
      pacer.spend(triangles);
    }
  }
}

}  // namespace spindrift
