#include "engine/liquid/guiding/guidance.h"

#include "engine/levelset/surface.h"

namespace spindrift::liquid {
namespace {

constexpr double kDefaultCoreDepth = 1;  ///< cells
/// Two times that are this near, in seconds, differ only by rounding.
constexpr double kSameTime = 1e-9;

}  // namespace

float Guidance::coreDepth(const Domain& domain) const {
  return static_cast<float>(guide->coreDepth > 0 ? guide->coreDepth / domain.voxelSize
                                                 : kDefaultCoreDepth);
}

std::shared_ptr<const GuideField> GuideFields::fieldOf(const LiquidGuide& guide,
                                                       const Domain& domain, double time,
                                                       const Progress& progress) {
  const bool timeless = !guide.surface || !holdsOcean(*guide.surface);
  for (Entry& entry : entries_) {
    const bool same = entry.guide.mesh == guide.mesh && entry.guide.surface == guide.surface &&
                      entry.guide.reach == guide.reach && entry.box == domain.box;
    if (!same || !(timeless || std::abs(entry.time - time) < kSameTime)) continue;
    entry.time = std::max(entry.time, time);
    return entry.field;
  }
  auto field = std::make_shared<const GuideField>(sampleGuide(guide, domain, time, progress));
  entries_.push_back({guide, domain.box, time, field});
  return field;
}

double GuideFields::topSpeed(const LiquidMoment& moment, const Domain& domain, double time,
                             const Progress& progress) {
  double speed = 0;
  for (const auto& guide : moment.guides) {
    if (guide->acts()) speed = std::max(speed, fieldOf(*guide, domain, time, progress)->topSpeed);
  }
  return speed;
}

std::vector<Guidance> GuideFields::between(const LiquidMoment& from, const LiquidMoment& to,
                                           const Domain& domain, double time, double seconds,
                                           const Progress& progress) {
  std::vector<Guidance> guides;
  for (size_t i = 0; i < from.guides.size(); ++i) {
    if (!from.guides[i]->acts()) continue;
    const auto first = fieldOf(*from.guides[i], domain, time, progress);
    const auto last = seconds > 0 && to.guides[i]->acts()
                          ? fieldOf(*to.guides[i], domain, time + seconds, progress)
                          : first;
    guides.push_back({from.guides[i], first, meanVelocity(*first, *last)});
  }
  std::erase_if(entries_,
                [&](const Entry& entry) { return entry.time < time + seconds - kSameTime; });
  return guides;
}

}  // namespace spindrift::liquid
