#include "engine/render/diagram/coat_store.h"

namespace spindrift {
namespace {

bool shareData(const Coat& a, const Coat& b) { return a.mesh == b.mesh && a.values == b.values; }

}  // namespace

void CoatStore::update(std::span<const Coat> coats, const Progress& progress) {
  std::erase_if(kept_, [&](const Kept& kept) {
    return std::ranges::none_of(coats,
                                [&](const Coat& coat) { return shareData(coat, kept.coat); });
  });
  for (const Coat& coat : coats) {
    if (coat.mesh->triangles.empty() || find(coat) != kept_.end()) continue;
    const auto values = coat.values ? std::span(*coat.values) : std::span<const Vec3f>();
    kept_.push_back({coat, GpuMesh(coat.mesh, Material::Water, progress, values)});
  }
}

void CoatStore::draw(const Coat& coat, const Program& program, const Vec3d& eye,
                     const std::function<bool(const Box3d&)>& wanted, Pacer& pacer) const {
  if (const auto kept = find(coat); kept != kept_.end())
    kept->gpu.draw(program, eye, wanted, pacer);
}

std::list<CoatStore::Kept>::const_iterator CoatStore::find(const Coat& coat) const {
  return std::ranges::find_if(kept_, [&](const Kept& kept) { return shareData(coat, kept.coat); });
}

}  // namespace spindrift
