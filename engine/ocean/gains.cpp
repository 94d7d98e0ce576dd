#include "engine/ocean/gains.h"

namespace spindrift {

double openGain(const Gains& gains) {
  double product = 1;
  for (const auto& gain : gains) product *= gain->values.front();
  return product;
}

double greatestGain(const Gains& gains) {
  double product = 1;
  for (const auto& gain : gains) product *= std::ranges::max(gain->values);
  return product;
}

Gains withGain(Gains gains, std::shared_ptr<const Raster<float>> gain) {
  gains.push_back(std::move(gain));
  return gains;
}

}  // namespace spindrift
