// Surface that moves between frames against its own velocity.
#include <fmt/core.h>

#include <map>

#include "engine/inspect/checks.h"
#include "engine/levelset/level_set.h"

namespace spindrift {
namespace {

constexpr double kSlippingShare = 0.2;
/// Of a frame's travel. Motion blur hides a miss this small.
constexpr double kStrayShare = 0.1;

constexpr size_t kLeastSites = 8, kMostSites = 256;

/// The part of a frame over which rates are taken.
constexpr double kInstant = 1.0 / 16;

/// The expression at parts of the way to the neighbouring frame, each bound when first needed.
class Moments {
 public:
  explicit Moments(const Specimen& specimen) : specimen_(specimen) {}

  /// How a slot's value has changed at a site that moves with `velocity`.
  double change(int slot, const MeshSite& site, const Vec3d& velocity, double part) {
    const Origin& origin = specimen_.origin;
    auto found = moments_.find(part);
    if (found == moments_.end()) {
      const double time = origin.time + part * origin.step;
      const auto surface = origin.surfaceAt(time);
      found = moments_.emplace(part, Moment{surface, SurfaceProbe(*surface, time)}).first;
    }
    const Vec3d there =
        site.position + velocity * (part * origin.step) - Vec3d(0, specimen_.parts[slot].lift, 0);
    return found->second.probe.value(slot, there, site.cutoff) -
           specimen_.value(slot, site.position, site.cutoff);
  }

 private:
  struct Moment {
    std::shared_ptr<const Surface> surface;
    SurfaceProbe probe;
  };

  const Specimen& specimen_;
  std::map<double, Moment> moments_;
};

/// The highest slot that is this one moved or grown. Above it, others may cover what it does.
int branchOf(const Specimen& specimen, int slot) {
  for (int at; (at = specimen.parts[slot].parent) >= 0; slot = at) {
    if (!specimen.parts[at].as<Offset>() && !specimen.parts[at].as<Transform>()) break;
  }
  return slot;
}

/// The multiple of the sites' velocity that best explains how they move, or 0 if none does.
double velocityScale(const Specimen& specimen, Moments& moments, int branch,
                     std::span<const MeshSite> sites) {
  double promised = 0, moved = 0, both = 0;
  for (const MeshSite& site : sites) {
    const double sign = specimen.parts[branch].cuts ? -1 : 1;
    const double a =
        sign * site.normal.dot(Vec3d(specimen.velocities[site.index])) * specimen.origin.step;
    const double b = -moments.change(branch, site, Vec3d(0), 1);
    promised += a * a, moved += b * b, both += a * b;
  }
  constexpr double kLeastFit = 0.7;
  return square(both) > kLeastFit * promised * moved ? both / promised : 0;
}

void checkPart(const Specimen& specimen, int slot, Moments& moments, Flaws& flaws) {
  const Part& part = specimen.parts[slot];
  const int branch = branchOf(specimen, slot);
  std::vector<MeshSite> sites;
  for (size_t i = 0; i < part.sites.size(); i += part.sites.size() / kMostSites + 1) {
    sites.push_back(part.sites[i]);
  }
  const auto tolerance = [&](const MeshSite& site) {
    const double step = std::abs(specimen.origin.step);
    const double allowed = std::max(specimen.grainOf(slot) / 2, site.cell / 8) +
                           kGravity * square(step) +
                           kStrayShare * step * specimen.velocities[site.index].length();
    return part.volume() ? std::min(allowed, 0.7 * part.volume()->band() * part.scale) : allowed;
  };
  const auto change = [&](const MeshSite& site, double when) {
    return moments.change(branch, site, Vec3d(specimen.velocities[site.index]), when);
  };
  std::vector<MeshSite> slipping = sites;
  const auto enoughSlip = [&] { return shareOf(slipping.size(), sites.size()) >= kSlippingShare; };
  std::erase_if(slipping,
                [&](const MeshSite& site) { return std::abs(change(site, 1)) < tolerance(site); });
  if (!enoughSlip()) return;
  const size_t astray = slipping.size();
  // What merely speeds up is explained by a mean of its rates at the two frames. Where it slides
  // along a curved surface the value goes as time's fourth power, which weighs the second by 1/4.
  std::erase_if(slipping, [&](const MeshSite& site) {
    const double whole = change(site, 1);
    const double first = change(site, kInstant) / kInstant;
    const double second = (whole - change(site, 1 - kInstant)) / kInstant;
    const auto [least, most] =
        std::minmax({std::lerp(first, second, 0.25), std::lerp(first, second, 0.5)});
    return std::abs(whole - std::clamp(whole, least, most)) <
           std::max(tolerance(site) / 2, std::abs(whole) / 4);
  });
  if (!enoughSlip() || 2 * slipping.size() < astray) return;

  const MeshSite& worst = *std::ranges::max_element(slipping, {}, [&](const MeshSite& site) {
    return std::abs(change(site, 1)) / tolerance(site);
  });
  const double share = shareOf(slipping.size(), sites.size());
  Flaw flaw{Symptom::Slip,
            Severity::Warning,
            slot,
            share / kSlippingShare,
            std::abs(change(worst, 1)),
            velocityScale(specimen, moments, branch, sites)};
  const bool still = std::ranges::all_of(
      sites, [&](const MeshSite& site) { return specimen.velocities[site.index].length2() == 0; });
  flaw.text = fmt::format(
      "{:.0f}% of it {} by the {} frame, by {} at worst", 100 * share,
      still ? "has no velocity and yet has jumped" : "is not where its velocity takes it",
      specimen.origin.step > 0 ? "next" : "last", lengthText(flaw.measured));
  flaws.push_back(placedAt(std::move(flaw), worst, 12 * specimen.grainOf(slot)));
}

}  // namespace

void checkFlicker(const Specimen& specimen, Flaws& flaws) {
  if (specimen.origin.step == 0) return;
  Moments moments(specimen);
  for (int slot = 0; slot < std::ssize(specimen.parts); ++slot) {
    if (specimen.parts[slot].sites.size() >= kLeastSites) checkPart(specimen, slot, moments, flaws);
  }
}

}  // namespace spindrift
