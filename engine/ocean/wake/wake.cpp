#include "engine/ocean/wake/wake.h"

#include "engine/ocean/wake/wake_field.h"

namespace spindrift {

float Wake::shortestWave(size_t band) const {
  return static_cast<float>(lattices->bands[band].shortestWave());
}

double Wake::tallest() const {
  double sum = 0;
  for (size_t i = 0; i < bandGains.size(); ++i) sum += bandGains[i] * field->bands[i].tallest;
  return sum * greatestGain(gains);
}

size_t Wake::bytes() const { return field->bytes(); }

}  // namespace spindrift
