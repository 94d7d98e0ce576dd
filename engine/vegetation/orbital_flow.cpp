#include "engine/vegetation/orbital_flow.h"

#include <list>

#include "engine/ocean/wave_sampler.h"

namespace spindrift {
namespace {

/// Waves whose rms speed at the plants is under this many m/s are not worth their transforms.
constexpr double kLeastSpeed = 2e-3;
/// Metres above the still water at which a root is out of the waves' reach.
constexpr double kDry = 0.5;

/// How much of the speed at the surface is left at a depth, sideways and upward. `echo` is
/// exp(-2 k h) for water h deep. Below that bed, the fading goes on as in deep water.
Vec2d fading(double k, double echo, double depth) {
  const double direct = std::exp(-k * depth);
  const double reflected = std::min(direct, echo / std::max(direct, 1e-150));
  return {(direct + reflected) / (1 + echo), (direct - reflected) / std::max(1 - echo, 1e-9)};
}

/// Waves that are treated as having one frequency.
struct Band {
  double omega = 1, speed = 0;
  double k = 1, echo = 0;
  /// For an octave of a sea: its fading at even steps of k × depth, and beyond them it is 0.
  std::vector<Vec2f> table;
  static constexpr double kStep = 0.05;

  Vec2f fadingAt(double depth) const {
    if (table.empty()) return fading(k, echo, depth);
    const double at = std::min(k * depth / kStep, static_cast<double>(table.size() - 1) - 1e-6);
    const auto i = static_cast<size_t>(at);
    return table[i] + (table[i + 1] - table[i]) * static_cast<float>(at - static_cast<double>(i));
  }
};

/// The shorter and the longer octave of a cascade.
std::array<Band, 2> octavesOf(const Cascade& cascade) {
  struct Ring {
    double k = 0, omega = 0, power = 0;
  };
  constexpr float kRingWidth = 4;
  std::array<std::vector<Ring>, 2> rings;
  cascade.eachWave([&](size_t at, const Vec2d& k, double variance) {
    const auto cycles = static_cast<float>(std::sqrt(k.length2()) * cascade.layout.length / kTwoPi);
    const double share = longOctaveShare(cascade, cycles);
    const auto number = static_cast<size_t>(cycles / kRingWidth);
    for (const int octave : {0, 1}) {
      if (rings[octave].size() <= number) rings[octave].resize(number + 1);
      Ring& ring = rings[octave][number];
      const double power = variance * square(cascade.orbit[at] * (octave == 1 ? share : 1 - share));
      ring.power += power;
      ring.k += power * kTwoPi * cycles / cascade.layout.length;
      ring.omega += power * kTwoPi * cascade.frequency[at];
    }
  });
  std::array<Band, 2> bands;
  for (const int octave : {0, 1}) {
    std::erase_if(rings[octave], [](const Ring& ring) { return !(ring.power > 1e-30); });
    Ring all;
    for (const Ring& ring : rings[octave]) {
      all = {all.k + ring.k, all.omega + ring.omega, all.power + ring.power};
    }
    if (all.power == 0) continue;
    Band& band = bands[octave] = {all.omega / all.power, std::sqrt(all.power), all.k / all.power};
    constexpr int kSteps = 160;
    for (int step = 0; step < kSteps; ++step) {
      Vec2d sum(0, 0);
      for (const Ring& ring : rings[octave]) {
        const double k = ring.k / ring.power;
        const Vec2d left = fading(k, std::exp(-2 * k * cascade.depth), step * Band::kStep / band.k);
        sum += left * left * (ring.power / all.power);
      }
      band.table.emplace_back(std::sqrt(sum.x), std::sqrt(sum.y));
    }
    band.table.emplace_back(0, 0);
  }
  return bands;
}

/// One swell or one cascade, with its choppiness set so that its sideways shift is its velocity a
/// quarter of a period earlier. So one sample gives the flow at any small delay.
struct Train {
  Train(Ocean alone, std::vector<Band> parts, double time, const Progress& progress)
      : waves(std::move(alone)), bands(std::move(parts)), sampler(waves, time, progress) {}

  Ocean waves;
  std::vector<Band> bands;
  WaveSampler sampler;

  void add(std::span<const Flow::Stem> stems, double delay, std::span<Flow::Along> flows) const {
    std::vector<WaterQuery> queries(stems.size());
    for (size_t i = 0; i < stems.size(); ++i)
      queries[i].position = {stems[i].root.x, stems[i].root.z};
    std::vector<Motion> whole(stems.size()), longer(bands.size() > 1 ? stems.size() : 0);
    sampler.sample(queries, whole);
    if (bands.size() > 1) {
      const auto cutoff = static_cast<float>(2 * shortestWave(waves.cascades.front()->rung));
      for (WaterQuery& query : queries) query.cutoff = cutoff;
      sampler.sample(queries, longer);
      for (size_t i = 0; i < stems.size(); ++i) whole[i].value -= longer[i].value;
      addBand(bands[1], longer, stems, delay, flows);
    }
    addBand(bands[0], whole, stems, delay, flows);
  }

  static void addBand(const Band& band, const std::vector<Motion>& motions,
                      std::span<const Flow::Stem> stems, double delay,
                      std::span<Flow::Along> flows) {
    for (int n = 0; n < 3 && band.speed > 0; ++n) {
      const auto angle = static_cast<float>(band.omega * delay * n / 2);
      const float cosine = std::cos(angle), sine = std::sin(angle);
      for (size_t i = 0; i < stems.size(); ++i) {
        const Channels& at = motions[i].value;
        const Vec2f left =
            band.fadingAt(std::max(-std::lerp(stems[i].root.y, stems[i].tip.y, n / 2.0), 0.0));
        const Vec3f now(at[kVx], at[kVy], at[kVz]);
        const Vec3f earlier(at[kDx], static_cast<float>(band.omega) * at[kDy], at[kDz]);
        const auto wet = static_cast<float>(1 - smoothstep(0.0, kDry, stems[i].root.y));
        flows[i][n] += (now * cosine + earlier * sine) * Vec3f(left.x, left.y, left.x) * wet;
      }
    }
  }
};

bool reaches(const Band& band, const Gains& gains, double depth) {
  return band.speed > 0 && band.speed * greatestGain(gains) * band.fadingAt(depth).x > kLeastSpeed;
}

}  // namespace

Flow orbitalFlow(const Ocean& ocean, double time, double delay, double highest,
                 const Progress& progress) {
  const double depth = std::max(-highest, 0.0);
  const auto trains = std::make_shared<std::list<Train>>();
  size_t bytes = 0;
  for (Swell swell : ocean.swells) {
    const double tanh = std::min(swell.omega / swell.orbit, 1.0);
    const Band band{swell.omega, 1, swell.k.length(), (1 - tanh) / (1 + tanh)};
    swell.choppiness = swell.orbit;
    trains->emplace_back(Ocean{.swells = {swell}}, std::vector{band}, time, progress);
  }
  for (const WeightedCascade& cascade : ocean.cascades) {
    constexpr double kLongestOverShortest = 8;
    if (kLongestOverShortest * shortestWave(cascade->rung) < depth) continue;
    const auto [shorter, longer] = octavesOf(*cascade.waves);
    if (!reaches(shorter, cascade.gains, depth) && !reaches(longer, cascade.gains, depth)) continue;
    auto waves = std::make_shared<Cascade>(*cascade.waves);
    waves->chop = waves->orbit;
    bytes += waves->bytes() + 2 * sizeof(Texel) * square(waves->size);
    trains->emplace_back(Ocean{.cascades = {{waves, cascade.gains}}}, std::vector{shorter, longer},
                         time, progress);
  }
  const Vec3f stream(Vec3d(ocean.current.x, 0, ocean.current.y));
  return {[trains, delay, stream](std::span<const Flow::Stem> stems, std::span<Flow::Along> flows) {
            for (const Train& train : *trains) train.add(stems, delay, flows);
            for (size_t i = 0; i < stems.size(); ++i) {
              for (Vec3f& flow : flows[i]) flow += stems[i].root.y < kDry ? stream : Vec3f(0);
            }
          },
          bytes};
}

}  // namespace spindrift
