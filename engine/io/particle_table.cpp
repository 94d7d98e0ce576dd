// Particles from a table, whose columns may each have a unit.
#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/io/csv.h"
#include "engine/io/particle_formats.h"
#include "engine/io/units.h"

namespace spindrift {
namespace {

/// Brings every length and speed to metres, or to units of `metresPerUnit` if that is given.
void convertUnits(std::vector<CsvColumn>& columns, std::optional<double> metresPerUnit,
                  const std::function<void(const CsvColumn&)>& onUnknown) {
  // A radius or a velocity with no unit goes by the one that the positions share.
  const bool shared = columns[0].unit == columns[1].unit && columns[0].unit == columns[2].unit;
  const double ofPositions = shared ? metresIn(columns[0].unit).value_or(1) : 1;
  const bool hasW = std::ranges::any_of(columns, [](auto& c) { return lowerCase(c.name) == "w"; });
  for (size_t i = 0; i < columns.size(); ++i) {
    CsvColumn& column = columns[i];
    const bool isMeasure = i < 3 || isRadiusOrVelocity(column.name, hasW);
    std::optional<double> own = metresIn(column.unit);
    if (!own) own = metresPerSecondIn(column.unit);
    if (!own && !column.unit.empty()) {
      if (isMeasure) onUnknown(column);
      own = metresIn(column.unit.substr(0, column.unit.find('/')));
    }
    double factor = own.value_or(isMeasure ? ofPositions : 1);
    if (metresPerUnit && isMeasure) factor = own && i >= 3 ? *own / *metresPerUnit : 1;
    for (double& value : column.values) value *= factor;
  }
}

}  // namespace

Mesh readTablePoints(const std::filesystem::path& path, std::optional<double> metresPerUnit,
                     const Progress& progress) {
  std::vector<CsvColumn> columns = readCsvColumns(path, {"x", "y", "z"}, positionHeading);
  convertUnits(columns, metresPerUnit, [&](const CsvColumn& column) {
    progress.warn(
        fmt::format("{}: column '{:.40}' is in '{:.40}', which is no known unit of length or speed",
                    path.string(), column.name, column.unit));
  });
  Mesh points{std::vector<Vec3d>(columns[0].values.size())};
  for (size_t i = 0; i < points.positions.size(); ++i) {
    points.positions[i] = {columns[0].values[i], columns[1].values[i], columns[2].values[i]};
  }
  for (const auto& [name, unit, values] : std::span(columns).subspan(3)) {
    // A table does not say which columns are whole numbers, and other frames' may not be.
    const bool whole =
        lowerCase(name) == "id" || name == "red" || name == "green" || name == "blue";
    const auto isWhole = [](double x) { return x == std::floor(x); };
    addColumns(points, name, 1, values, whole && std::ranges::all_of(values, isWhole));
  }
  return points;
}

}  // namespace spindrift
