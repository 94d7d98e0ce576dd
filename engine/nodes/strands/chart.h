// A weather chart: the wind's level and direction by sequence and shot. docs/trees.md describes it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace spindrift {

struct ChartRow {
  size_t line = 0;
  std::string sequence, shot;  ///< either may be empty, for all
  std::optional<double> frame;
  double level = 1;
  std::optional<double> direction;
};

/// Throws an Error that names the row. `source` is for messages. Given `unfinished`, a row with
/// no level is no error: it is passed over, and its line is listed there.
std::vector<ChartRow> parseChart(const std::filesystem::path& source, std::string_view text,
                                 std::vector<size_t>* unfinished = nullptr);

/// One shot's weather. It changes evenly between its rows' frames, and holds beyond them.
class ShotWeather {
 public:
  /// The shot's own rows, or else its sequence's, or else those for all. With no sequence named, it
  /// is the first that has the shot; with neither, the first row's. Throws an Error if there are
  /// none.
  ShotWeather(const std::vector<ChartRow>& chart, std::string_view sequence, std::string_view shot);

  double levelAt(double frame) const;
  double directionAt(double frame) const;

  /// The integral of the speed over the frames from 0.
  double travelTo(double frame) const;

 private:
  struct Key {
    double frame, level, direction;
  };

  double at(double frame, double Key::*value) const;

  std::vector<Key> keys_;
};

}  // namespace spindrift
