#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/oceans/buoy_spectrum.h"
#include "engine/nodes/oceans/sea_params.h"
#include "engine/ocean/measured_sea.h"
#include "engine/ocean/ocean.h"

namespace spindrift {
namespace {

struct Params : SeaParams {
  std::filesystem::path path;
  std::string time;
  double direction = 0;
};

const BuoyRecord& recordFor(const Params& p, const std::vector<BuoyRecord>& records,
                            const Progress& progress) try {
  const auto time = trim(p.time).empty() ? std::nullopt : std::optional(parseBuoyTime(p.time));
  const BuoyRecord& record = chooseRecord(records, time);
  if (time && *time != record.time) {
    progress.warn(fmt::format("using the nearest record, {}", formatBuoyTime(record.time)));
  }
  if (record.missingBands > 0) {
    progress.warn(
        fmt::format("the record lacks {} of its bands, which are bridged", record.missingBands));
  }
  const auto exists = [](const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::exists(file, ignored);
  };
  if (std::ranges::none_of(record.bands,
                           [](const BuoyBand& band) { return band.from.has_value(); }) &&
      std::ranges::any_of(buoyCompanions(p.path), exists)) {
    progress.warn(
        fmt::format("the files beside it give no directions at {}, so 'direction' is used",
                    formatBuoyTime(record.time)));
  }
  return record;
} catch (const Error& error) {
  throw fileError(p.path, error.cause()).atParam("time");
}

Outputs compute(const Params& p, const Context& context) {
  const std::vector<BuoyRecord> records = readBuoy(p.path);
  const auto spectrum = buoySpectrum(recordFor(p, records, context.progress()), p.direction);
  return {makeValue(makeSea(spectrum, p.options(), context.progress()))};
}

}  // namespace

std::shared_ptr<const Spectrum> buoySpectrum(const BuoyRecord& record, double direction) {
  std::vector<WaveBand> bands;
  bands.reserve(record.bands.size());
  for (const BuoyBand& band : record.bands) {
    bands.push_back({band.frequency, band.density});
    if (!band.from) continue;
    bands.back().direction = *band.from + 90;  // From the north is toward +Z.
    bands.back().focus = band.r1;
  }
  return measuredSpectrum(std::move(bands), direction);
}

NodeType oceanBuoyNode() {
  Declare<Params> node("ocean.buoy",
                       "The sea that a wave buoy measured. North is -Z, and east is +X.");
  node.group("Record")
      .param("path", &Params::path,
             {.help = "An NDBC file of spectral densities, real-time (41010.data_spec) or "
                      "historical (41010w2019.txt), gzipped or not. Directions come from the files "
                      "beside it (swdir and swr1, or d and j).",
              .filter = "NDBC spectra (*.data_spec *.txt *.gz)",
              .companions = buoyCompanions})
      .param("time", &Params::time,
             {.help = "The record's time in UTC, as 2020-06-08 03:50. Empty takes the file's first "
                      "valid record."})
      .param("direction", &Params::direction,
             directionOptions("Where the waves travel to, if the files give no directions."))
      .param("depth", &Params::depth, depthOptions());
  return declareShape(node).output<Ocean>("ocean").compute(compute);
}

}  // namespace spindrift
