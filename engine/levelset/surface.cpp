#include "engine/levelset/surface.h"

#include <fmt/core.h>

#include <set>

#include "engine/core/error.h"
#include "engine/levelset/level_set.h"
#include "engine/levelset/region_survey.h"
#include "engine/ocean/ocean.h"

namespace spindrift {

void forEachOperation(const Surface& surface,
                      const std::function<void(const Surface::Operation&)>& visit) {
  visit(surface.operation);
  for (const auto& operand : surface.operands) forEachOperation(*operand, visit);
}

int Surface::slotCount() const {
  int slots = 0;
  forEachOperation(*this, [&](const Operation&) { ++slots; });
  return slots;
}

size_t Surface::bytes() const {
  size_t total = 0;
  std::set<const void*> counted;
  const auto count = [&](const auto* held) {
    if (held && counted.insert(held).second) total += held->bytes();
  };
  forEachOperation(*this, [&](const Operation& part) {
    total += sizeof(Surface);
    count(levelSetIn(part));
    if (const auto* ocean = std::get_if<std::shared_ptr<const Ocean>>(&part)) count(ocean->get());
    if (const auto* blend = std::get_if<Blend>(&part)) {
      for (const auto& survey : blend->surveys) count(survey.get());
    }
  });
  return total;
}

Surface oceanSurface(std::shared_ptr<const Ocean> ocean) { return {std::move(ocean)}; }

Surface compose(Surface::Operation operation, Surface::Operands operands) {
  int slots = 1;
  for (const auto& operand : operands) {
    slots += operand->slotCount();
    if (slots > kMostSlots) {
      throw Error(fmt::format("a surface may have at most {} parts, counting each use of a node",
                              kMostSlots));
    }
  }
  return {std::move(operation), std::move(operands)};
}

Surface unionOf(Surface::Operands surfaces) { return compose(Union{}, std::move(surfaces)); }

const LevelSet* levelSetIn(const Surface::Operation& operation) {
  if (const auto* own = std::get_if<std::shared_ptr<const LevelSet>>(&operation)) return own->get();
  if (const auto* smooth = std::get_if<Smooth>(&operation)) return smooth->levelSet.get();
  const auto* redistance = std::get_if<Redistance>(&operation);
  return redistance ? redistance->levelSet.get() : nullptr;
}

bool holdsOcean(const Surface& surface) {
  return std::holds_alternative<std::shared_ptr<const Ocean>>(surface.operation) ||
         std::ranges::any_of(surface.operands, [](const auto& part) { return holdsOcean(*part); });
}

}  // namespace spindrift
