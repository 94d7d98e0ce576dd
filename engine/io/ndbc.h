// A wave buoy's spectra, from NDBC's file of densities and the files of directions beside it.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "engine/io/ndbc_table.h"

namespace spindrift {

struct BuoyBand {
  double frequency = 0;        ///< Hz
  double density = 0;          ///< m²/Hz
  std::optional<double> from;  ///< α1: where the waves come from, in degrees clockwise from north
  std::optional<double> r1;    ///< 0 to 1
};

struct BuoyRecord {
  BuoyTime time;
  std::vector<BuoyBand> bands;  ///< those that have a density
  size_t missingBands = 0;

  bool usable() const { return bands.size() >= 2 && bands.size() > missingBands; }
};

/// Every file that readBuoy() would look for beside this one.
std::vector<std::filesystem::path> buoyCompanions(const std::filesystem::path& path);

/// The records in the file's order. Throws an Error.
std::vector<BuoyRecord> readBuoy(const std::filesystem::path& path);

/// The usable record nearest to `time`, within an hour; or with no time the first that is whole,
/// or failing that usable. Throws an Error that says what there is.
const BuoyRecord& chooseRecord(const std::vector<BuoyRecord>& records,
                               std::optional<BuoyTime> time);

}  // namespace spindrift
