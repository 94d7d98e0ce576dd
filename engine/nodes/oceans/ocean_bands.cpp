#include <array>

#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/ocean/directing.h"

namespace spindrift {
namespace {

struct Params {
  std::shared_ptr<const Ocean> ocean;
  double gain = 1;
  double at25cm = 1, at1m = 1, at4m = 1, at16m = 1, at64m = 1, at256m = 1;
};

Outputs compute(const Params& p, const Context&) {
  const std::array gains{p.at25cm, p.at1m, p.at4m, p.at16m, p.at64m, p.at256m};
  return {makeValue(scaleWaves(*p.ocean, [gains, overall = p.gain](double wavelength) {
    const double place = std::clamp(std::log2(wavelength) / 2 + 1, 0.0, gains.size() - 1.0);
    const size_t band = std::min(static_cast<size_t>(place), gains.size() - 2);
    return overall * std::lerp(gains[band], gains[band + 1],
                               smoothstep(0.0, 1.0, place - static_cast<double>(band)));
  }))};
}

ParamOptions gainOf(const std::string& waves) {
  return {.help = "Multiplies the height of " + waves + ".", .soft = Range{0, 2}, .hard = {0, 10}};
}

}  // namespace

NodeType oceanBandsNode() {
  return Declare<Params>("ocean.bands",
                         "An equaliser for waves: a gain for each wavelength, smooth between them.")
      .input("ocean", &Params::ocean, {.help = "The ocean to shape."})
      .param("gain", &Params::gain, gainOf("every wave"))
      .group("By wavelength")
      .param("gain_25cm", &Params::at25cm, gainOf("ripples up to 25 cm long"))
      .param("gain_1m", &Params::at1m, gainOf("waves 1 m long"))
      .param("gain_4m", &Params::at4m, gainOf("waves 4 m long"))
      .param("gain_16m", &Params::at16m, gainOf("waves 16 m long"))
      .param("gain_64m", &Params::at64m, gainOf("waves 64 m long"))
      .param("gain_256m", &Params::at256m, gainOf("waves 256 m long or more"))
      .output<Ocean>("ocean")
      .compute(compute);
}

}  // namespace spindrift
