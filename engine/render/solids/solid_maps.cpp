#include "engine/render/solids/solid_maps.h"

#include <array>

#include "engine/render/noise_texture.h"
#include "engine/render/solids/basins.h"

namespace spindrift {
namespace {

constexpr int kSpillSamples = 160;
constexpr GLuint kGroundUnit = 10, kGroundShadowUnit = 11, kPropShadowUnit = 12, kSpillUnit = 13;

/// Black, and far below any sea.
constexpr std::array<float, 4> kNoGroundTexel{0, 0, 0, -2000};

using Meshes = std::vector<const GpuMesh*>;

double widthOf(const Box3d& box) { return std::max({box.size().x, box.size().y, box.size().z}); }

std::vector<std::shared_ptr<const Mesh>> contentsOf(const Meshes& meshes) {
  std::vector<std::shared_ptr<const Mesh>> contents(meshes.size());
  std::ranges::transform(meshes, contents.begin(), &GpuMesh::mesh);
  return contents;
}

/// Round the ground; but a plain that runs for miles is cut down to what lies round the narrowest
/// piece, since a map's edge stands in for all that is beyond it.
Box3d groundBox(const Meshes& grounds) {
  constexpr double kMostWidths = 3;
  Box3d box;
  for (const GpuMesh* mesh : grounds) box.extendBy(mesh->bounds());
  const Box3d& narrowest = std::ranges::min(grounds, {}, [](const GpuMesh* mesh) {
                             return widthOf(mesh->bounds());
                           })->bounds();
  const double half = std::max(kMostWidths * widthOf(narrowest), 1.0 * ParallelView::kMapSize) / 2;
  for (const int axis : {0, 2}) {
    box.min[axis] = std::max(box.min[axis], narrowest.center()[axis] - half);
    box.max[axis] = std::min(box.max[axis], narrowest.center()[axis] + half);
  }
  return box;
}

/// Keeps the prop that looks largest, and as many others as leave it a fair share of a map.
Box3d keepProminent(Meshes& props, const Vec3d& eye, double mostWidths) {
  std::ranges::stable_sort(props, std::greater(), [&](const GpuMesh* mesh) {
    return widthOf(mesh->bounds()) / ((mesh->bounds().center() - eye).length() + 1e-3);
  });
  Box3d box = props.front()->bounds();
  const double widest = mostWidths * widthOf(box);
  std::erase_if(props, [&](const GpuMesh* mesh) {
    Box3d grown = box;
    grown.extendBy(mesh->bounds());
    if (widthOf(grown) > widest) return true;
    box = grown;
    return false;
  });
  return box;
}

void applyBox(const Program& program, const std::string& name, const Box3d& box,
              const Viewpoint& view) {
  constexpr Vec3f kNowhere(0, -1e7F, 0);
  program.set((name + "Low").c_str(), box.isEmpty() ? kNowhere : view.local(box.min));
  program.set((name + "High").c_str(), box.isEmpty() ? kNowhere : view.local(box.max));
}

}  // namespace

void SolidMaps::update(const Meshes& solids, const Vec3d& toSun, const Viewpoint& view, bool atSea,
                       Pacer& pacer) {
  constexpr double kWidthsInShadow = 12, kWidthsInBasins = 4;
  Meshes grounds, props;
  for (const GpuMesh* mesh : solids) (mesh->isGround() ? grounds : props).push_back(mesh);
  hasGround_ = !grounds.empty();
  hasProps_ = !props.empty();
  land_ = props_ = basinBounds_ = Box3d();
  if (hasGround_) {
    for (const GpuMesh* mesh : grounds) land_.extendBy(mesh->exposed());
    const Box3d box = groundBox(grounds);
    draw(ground_, grounds, box, {0, 1, 0}, pacer);
    draw(groundShadow_, grounds, box, toSun, pacer);
  }
  if (hasProps_) {
    props_ = keepProminent(props, view.eye(), kWidthsInShadow);
    draw(propShadow_, props, props_, toSun, pacer);
    const Box3d hulls = keepProminent(props, view.eye(), kWidthsInBasins);
    if (atSea && view.sees(hulls)) findBasins(props, hulls);
  }
}

void SolidMaps::draw(Map& map, const Meshes& meshes, const Box3d& box, const Vec3d& from,
                     Pacer& pacer) {
  if (map.contents == contentsOf(meshes) && map.from == from) return;
  map.contents.clear();
  const bool coloured = &map == &ground_;
  if (map.depth.id() == 0) {
    map.depth = makeShadowMap();
    if (coloured) map.color = Texture({.format = GL_RGBA32F, .size = Vec2i(Map::kMapSize)});
    map.target = coloured ? Framebuffer({&map.color}, &map.depth) : Framebuffer({}, &map.depth);
  }

  map.aim(box, from);
  const Program& program = coloured ? programs_.get({"solids/parallel.vert", "solids/ground.frag"})
                                    : programs_.get({"solids/parallel.vert"});
  map.applyAxes(program);
  map.target.bind();
  const float farthest = 0;
  glClearBufferfv(GL_DEPTH, 0, &farthest);
  if (coloured) glClearBufferfv(GL_COLOR, 0, kNoGroundTexel.data());
  const Enabled depth(GL_DEPTH_TEST);
  for (const GpuMesh* mesh : meshes) {
    // Light is bent steeply down under water, so a seabed casts no shadow worth its triangles.
    const bool whole = coloured || !mesh->isGround() || mesh->exposed().isEmpty();
    mesh->draw(
        program, map.centre, [&](const Box3d& part) { return whole || part.max.y > 0; }, pacer);
  }
  map.contents = contentsOf(meshes);
  map.from = from;
}

void SolidMaps::findBasins(const Meshes& props, const Box3d& box) {
  basinBounds_ = box;
  if (basinContents_ == contentsOf(props)) return;
  const Vec2d margin(0.03 * widthOf(box) + 1e-3);
  spillFrame_ = RasterFrame::covering(
      {Vec2d(box.min.x, box.min.z) - margin, Vec2d(box.max.x, box.max.z) + margin}, 0,
      kSpillSamples);
  std::vector<const Mesh*> meshes;
  for (const GpuMesh* prop : props) meshes.push_back(prop->mesh().get());
  spill_ = Texture({.format = GL_R32F, .size = spillFrame_.size});
  spill_.writePart({0, 0}, spillFrame_.size, GL_RED,
                   spillLevels(meshes, spillFrame_).values.data());
  basinContents_ = contentsOf(props);
}

std::string SolidMaps::features() const {
  return std::string(hasGround_ ? " GROUND" : "") + (hasProps_ ? " PROPS" : "");
}

void SolidMaps::apply(const Program& program, const Viewpoint& view) const {
  if (!hasGround_ && !hasProps_) return;
  ground_.apply(program, "groundView", view);
  groundShadow_.apply(program, "groundShadowView", view);
  propShadow_.apply(program, "propShadowView", view);
  applyBox(program, "props", props_, view);
  applyBox(program, "land", land_, view);
  program.set("groundOrigin", withinPattern(view.anchor()));
  program.set("spillCorner", Vec2f(spillFrame_.origin - view.anchor()));
  program.set("spillCell", static_cast<float>(spillFrame_.cell.x));
  ground_.color.bind(kGroundUnit);
  groundShadow_.depth.bind(kGroundShadowUnit);
  propShadow_.depth.bind(kPropShadowUnit);
  spill_.bind(kSpillUnit);
}

}  // namespace spindrift
