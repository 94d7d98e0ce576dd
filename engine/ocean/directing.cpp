#include "engine/ocean/directing.h"

#include <map>

#include "engine/core/parallel.h"
#include "engine/core/simd.h"
#include "engine/ocean/dispersion.h"

namespace spindrift {
namespace {

void changeCascades(Ocean& ocean, const std::function<void(Cascade&)>& change) {
  parallelFor(ocean.cascades.size(), [&](size_t i) {
    auto copy = std::make_shared<Cascade>(*ocean.cascades[i].waves);
    change(*copy);
    ocean.cascades[i].waves = std::move(copy);
  });
}

struct Placement {
  Vec2d pivot, turn, offset;

  Vec2d direction(const Vec2d& d) const {
    return {turn.x * d.x - turn.y * d.y, turn.y * d.x + turn.x * d.y};
  }
  Vec2d point(const Vec2d& p) const { return direction(p - pivot) + pivot + offset; }

  template <class T>
  std::shared_ptr<Raster<T>> raster(const Raster<T>& old) const {
    auto moved = std::make_shared<Raster<T>>(old);
    moved->frame.origin = point(old.frame.origin);
    moved->frame.axis = direction(old.frame.axis);
    return moved;
  }
};

}  // namespace

Ocean moveOcean(Ocean ocean, const Vec2d& pivot, double angle, const Vec2d& offset) {
  const Placement to{pivot, {std::cos(radians(angle)), std::sin(radians(angle))}, offset};
  std::map<const Raster<float>*, std::shared_ptr<const Raster<float>>> moved;
  for (const Raster<float>* gain : gainsOf(ocean)) moved[gain] = to.raster(*gain);
  const auto moveGains = [&](Gains& gains) {
    for (auto& gain : gains) gain = moved.at(gain.get());
  };

  for (WeightedCascade& cascade : ocean.cascades) moveGains(cascade.gains);
  changeCascades(ocean, [&](Cascade& cascade) {
    TileLayout& layout = cascade.layout;
    layout.origin = to.point(layout.origin);
    for (Vec2d* d : {&layout.axisU, &layout.axisV, &layout.drift}) *d = to.direction(*d);
  });
  for (Swell& swell : ocean.swells) {
    moveGains(swell.gains);
    swell.k = to.direction(swell.k);
    swell.slide = Vec2f(to.direction(Vec2d(swell.slide)));
    swell.phase -= swell.k.dot(to.point({0, 0}));
    if (!swell.refraction) continue;
    const auto refraction = to.raster(*swell.refraction);
    for (Vec3f& sample : refraction->values) {
      const Vec2f k(to.direction({sample.y, sample.z}));
      sample = {sample.x, k.x, k.y};
    }
    swell.refraction = refraction;
  }
  for (Wake& wake : ocean.wakes) {
    moveGains(wake.gains);
    wake.origin = to.point(wake.origin);
    wake.axis = to.direction(wake.axis);
  }
  ocean.current = to.direction(ocean.current);
  return ocean;
}

Ocean retimeOcean(Ocean ocean, double speed, double shift) {
  changeCascades(ocean, [&](Cascade& cascade) {
    cascade.layout.origin = cascade.layout.originAt(shift);
    cascade.layout.drift *= speed;
    for (size_t i = 0; i < cascade.frequency.size(); ++i) {
      const float turns = reduceTurns(cascade.frequency[i] * shift);
      cascade.phase[i] -= turns;
      cascade.oppositePhase[i] -= turns;
      cascade.frequency[i] *= speed;
      cascade.orbit[i] *= static_cast<float>(speed);
    }
  });
  for (Swell& swell : ocean.swells) {
    swell.phase -= (swell.omega + swell.doppler) * shift;
    for (double* rate : {&swell.omega, &swell.doppler, &swell.orbit}) *rate *= speed;
  }
  for (Density& density : ocean.spectra) {
    density = [old = density, speed](double omega) {
      return speed > 0 ? old(omega / speed) / speed : 0;
    };
  }
  ocean.current *= speed;
  ocean.loop = speed > 0 ? ocean.loop / speed : 0;
  return ocean;
}

Ocean carryOcean(Ocean ocean, const Vec2d& velocity, const Vec2d& offset) {
  changeCascades(ocean, [&](Cascade& cascade) {
    cascade.layout.origin += offset;
    cascade.layout.drift += velocity;
  });
  for (Swell& swell : ocean.swells) {
    swell.phase -= swell.k.dot(offset);
    swell.doppler += swell.k.dot(velocity);
  }
  ocean.current += velocity;
  if (velocity != Vec2d(0, 0)) ocean.loop = 0;
  return ocean;
}

double loopFrequency(double frequency, double seconds) {
  return frequency > 0 ? std::max(std::round(frequency * seconds), 1.0) / seconds : 0;
}

Ocean loopOcean(Ocean ocean, double seconds) {
  changeCascades(ocean, [&](Cascade& cascade) {
    cascade.layout.drift = {0, 0};
    for (size_t i = 0; i < cascade.frequency.size(); ++i) {
      if (cascade.frequency[i] == 0) continue;
      const double looped = loopFrequency(cascade.frequency[i], seconds);
      cascade.orbit[i] *= static_cast<float>(looped / cascade.frequency[i]);
      cascade.frequency[i] = looped;
    }
  });
  for (Swell& swell : ocean.swells) {
    swell.doppler = 0;
    if (swell.omega == 0) continue;
    const double looped = kTwoPi * loopFrequency(swell.omega / kTwoPi, seconds);
    swell.orbit *= looped / swell.omega;
    swell.omega = looped;
  }
  ocean.loop = seconds;
  return ocean;
}

Ocean scaleWaves(Ocean ocean, const std::function<double(double wavelength)>& gain) {
  changeCascades(ocean, [&](Cascade& cascade) {
    for (int j = 0; j <= cascade.reach; ++j) {
      for (int i = j == 0 ? 1 : 0; i <= cascade.reach; ++i) {
        const auto scale =
            static_cast<float>(gain(cascade.layout.length / std::sqrt(i * i + j * j)));
        for (int side = i; side >= -i; side -= std::max(2 * i, 1)) {
          cascade.amplitude[cascade.index(side, j)] *= scale;
          cascade.oppositeAmplitude[cascade.index(side, j)] *= scale;
        }
      }
    }
    sumWaves(cascade);
  });
  std::erase_if(ocean.cascades, [](const auto& cascade) { return cascade->variance == 0; });
  for (Swell& swell : ocean.swells) swell.amplitude *= gain(swell.wavelength());
  for (Wake& wake : ocean.wakes) {
    for (size_t i = 0; i < wake.bandGains.size(); ++i) {
      wake.bandGains[i] *= static_cast<float>(gain(std::numbers::sqrt2 * wake.shortestWave(i)));
    }
  }

  const double depth = ocean.cascades.empty() ? SeaOptions().depth : ocean.cascades.front()->depth;
  for (Density& density : ocean.spectra) {
    density = [old = density, gain, depth](double omega) {
      return old(omega) * square(gain(kTwoPi / wavenumber(omega, depth)));
    };
  }
  return ocean;
}

}  // namespace spindrift
