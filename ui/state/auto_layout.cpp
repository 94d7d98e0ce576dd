#include "ui/state/auto_layout.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>
#include "engine/graph/subnets.h"
#include "ui/state/open_scene.h"

namespace spindrift {
namespace {

struct Cell {
  std::vector<size_t> consumers, sources;
  size_t row = 0;  ///< counted upward from the results
  double column = 0;
};

std::vector<Cell> wiredCells(const Document& document, std::span<const std::string> nodes) {
  std::map<std::string_view, size_t> indices;
  for (const std::string& name : nodes) indices.emplace(name, indices.size());
  std::vector<Cell> cells(nodes.size());
  const auto cellOf = [&](std::string_view path) {
    while (!path.empty() && !indices.contains(path)) path = levelOf(path);
    return indices.find(path);
  };
  for (const auto& [name, node] : document.nodes) {
    const auto consumer = cellOf(name);
    if (consumer == indices.end()) continue;
    // By name, last first: the main input ("surface", "ocean") then lies left of "camera".
    for (const auto& [input, links] : std::views::reverse(node->inputs)) {
      for (const Link& link : links) {
        const auto source = cellOf(link.node);
        if (source == indices.end() || source == consumer) continue;
        cells[consumer->second].sources.push_back(source->second);
        cells[source->second].consumers.push_back(consumer->second);
      }
    }
  }
  return cells;
}

/// Each node goes one row above the highest of its consumers.
std::vector<std::vector<size_t>> rowsOf(std::vector<Cell>& cells) {
  std::vector<size_t> waiting, ready;
  for (size_t i = 0; i < cells.size(); ++i) {
    waiting.push_back(cells[i].consumers.size());
    if (waiting[i] == 0) ready.push_back(i);
  }
  std::vector<std::vector<size_t>> rows;
  for (size_t next = 0; next < cells.size(); ++next) {
    if (next == ready.size()) {
      // A wire may leave a subnetwork and come back to it, so some node has to go first.
      const auto stuck = std::ranges::find_if(waiting, [](size_t count) { return count > 0; });
      *stuck = 0;
      ready.push_back(stuck - waiting.begin());
    }
    const Cell& cell = cells[ready[next]];
    rows.resize(std::max(rows.size(), cell.row + 1));
    rows[cell.row].push_back(ready[next]);
    for (const size_t source : cell.sources) {
      if (waiting[source] == 0) continue;
      cells[source].row = std::max(cells[source].row, cell.row + 1);
      if (--waiting[source] == 0) ready.push_back(source);
    }
  }
  return rows;
}

/// Puts each node of a row as near as it can be to the middle of its consumers.
void spread(std::vector<Cell>& cells, std::vector<size_t>& row) {
  double wantedSum = 0, givenSum = 0;
  for (const size_t i : row) {
    Cell& cell = cells[i];
    for (const size_t consumer : cell.consumers) {
      cell.column += cells[consumer].column / static_cast<double>(cell.consumers.size());
    }
    wantedSum += cell.column;
  }
  std::ranges::stable_sort(row, {}, [&](size_t i) { return cells[i].column; });
  double next = std::numeric_limits<double>::lowest();
  for (const size_t i : row) {
    cells[i].column = std::max(cells[i].column, next);
    next = cells[i].column + 1;
    givenSum += cells[i].column;
  }
  const double drift = (givenSum - wantedSum) / static_cast<double>(row.size());
  for (const size_t i : row) cells[i].column -= drift;
}

}  // namespace

Document layOut(Document document, std::span<const std::string> nodes,
                std::array<double, 2> corner) {
  if (nodes.empty()) return document;
  std::vector<Cell> cells = wiredCells(document, nodes);
  std::vector<std::vector<size_t>> rows = rowsOf(cells);
  for (std::vector<size_t>& row : rows) spread(cells, row);

  const double left = std::ranges::min_element(cells, {}, &Cell::column)->column;
  for (size_t i = 0; i < nodes.size(); ++i) {
    const auto rowsAbove = static_cast<double>(rows.size() - 1 - cells[i].row);
    const std::array position{std::round(corner[0] + (cells[i].column - left) * kColumnSpacing),
                              corner[1] + rowsAbove * kRowSpacing};
    if (const auto subnet = document.subnets.find(nodes[i]); subnet != document.subnets.end()) {
      subnet->second.position = position;
      continue;
    }
    Node node = document.at(nodes[i]);
    node.position = position;
    node.placed = true;
    document.nodes[nodes[i]] = std::make_shared<const Node>(std::move(node));
  }
  return document;
}

Document placeUnplacedNodes(Document document) {
  std::map<std::string, std::vector<std::string>> unplaced;  // by level
  std::map<std::string, std::array<double, 2>> corners;
  const auto keepClearOf = [&](const std::string& member, const std::array<double, 2>& position) {
    const std::array beside{position[0] + kColumnSpacing, position[1]};
    auto& corner = corners.try_emplace(levelHolding(document, member), beside).first->second;
    corner = {std::max(corner[0], beside[0]), std::min(corner[1], beside[1])};
  };
  for (const auto& [path, subnet] : document.subnets) keepClearOf(path, subnet.position);
  for (const auto& [name, node] : document.nodes) {
    if (node->placed) {
      keepClearOf(name, node->position);
    } else {
      unplaced[levelHolding(document, name)].push_back(name);
    }
  }
  for (const auto& [level, nodes] : unplaced)
    document = layOut(std::move(document), nodes, corners[level]);
  return document;
}

}  // namespace spindrift
