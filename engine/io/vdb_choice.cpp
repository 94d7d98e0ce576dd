#include "engine/io/vdb_choice.h"

#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/core/text.h"

namespace spindrift {
namespace {

bool holdsScalars(const VdbGrid& grid) { return grid.type == "float" || grid.type == "double"; }

/// `density[1]` for the second grid called `density`.
std::string numberedName(std::span<const VdbGrid> grids, size_t i) {
  return fmt::format("{}[{}]", grids[i].name,
                     std::ranges::count(grids.first(i), grids[i].name, &VdbGrid::name));
}

std::string uniqueName(std::span<const VdbGrid> grids, size_t i) {
  const bool shared = std::ranges::count(grids, grids[i].name, &VdbGrid::name) > 1;
  return shared || grids[i].name.empty() ? numberedName(grids, i) : grids[i].name;
}

[[noreturn]] void refuse(const std::string& cause) { throw Error(cause).atParam("grid"); }

size_t gridNamed(std::span<const VdbGrid> grids, std::string_view name) {
  std::vector<std::string> names;
  for (size_t i = 0; i < grids.size(); ++i) {
    if (grids[i].name == name || numberedName(grids, i) == name) return i;
    names.push_back(uniqueName(grids, i));
  }
  refuse(fmt::format("it has no grid called '{}'; {}", name, suggest(name, names)));
}

size_t likeliestGrid(std::span<const VdbGrid> grids, bool mayBeEmpty) {
  const auto unfitness = [&](const VdbGrid& grid) {
    const int byClass = grid.gridClass == "level set" ? 0 : grid.gridClass == "fog volume" ? 1 : 2;
    return std::tuple(!holdsScalars(grid), grid.activeVoxels == 0 && !(mayBeEmpty && byClass == 0),
                      byClass, grid.activeVoxels == 0);
  };
  const auto best = std::ranges::min_element(grids, {}, unfitness);
  if (holdsScalars(*best)) return best - grids.begin();
  std::vector<std::string> held;
  held.reserve(grids.size());
  for (size_t i = 0; i < grids.size(); ++i) {
    held.push_back(fmt::format("'{}' ({})", uniqueName(grids, i), grids[i].type));
  }
  refuse("it has no level set or fog volume, only " + join(held, ", "));
}

}  // namespace

size_t chooseGrid(std::span<const VdbGrid> grids, std::string_view name, bool mayBeEmpty) {
  if (grids.empty()) throw Error("it has no grids");
  const size_t i = name.empty() ? likeliestGrid(grids, mayBeEmpty) : gridNamed(grids, name);
  if (!holdsScalars(grids[i])) {
    refuse(fmt::format("grid '{}' holds {}, not the floats of a level set or fog volume",
                       uniqueName(grids, i), grids[i].type));
  }
  if (grids[i].activeVoxels == 0 && !mayBeEmpty) {
    refuse(fmt::format("grid '{}' is empty: it has no active voxels", uniqueName(grids, i)));
  }
  return i;
}

std::optional<size_t> chooseVelocity(std::span<const VdbGrid> grids) {
  for (size_t i = 0; i < grids.size(); ++i) {
    const std::string name = lowerCase(grids[i].name);
    if ((name == "vel" || name == "v" || name == "velocity") &&
        (grids[i].type == "vec3s" || grids[i].type == "vec3d")) {
      return i;
    }
  }
  return std::nullopt;
}

std::string attributeName(std::span<const VdbGrid> grids, size_t i) {
  const auto earlier = std::ranges::count(grids.first(i), grids[i].name, &VdbGrid::name);
  if (earlier == 0 && !grids[i].name.empty()) return grids[i].name;
  std::string name = fmt::format("{}_{}", grids[i].name.empty() ? "grid" : grids[i].name, earlier);
  while (std::ranges::count(grids, name, &VdbGrid::name) > 0) name += '_';
  return name;
}

}  // namespace spindrift
