// Sticks from lines that have no parents of their own: an OBJ's, or a USD file's curves.
#include <fmt/core.h>

#include <numeric>

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/geometry/curves.h"
#include "engine/io/mesh_text.h"
#include "engine/io/model_file.h"
#include "engine/io/skeleton_file.h"

namespace spindrift {
namespace {

struct Edge {
  int32_t to;
  size_t line;
};

struct LineGraph {
  Sticks sticks;
  std::vector<std::vector<Edge>> edges;
  std::vector<std::vector<int32_t>> polylines;
};

LineGraph parseLines(const std::filesystem::path& path) {
  LineGraph graph;
  std::vector<double> widths;
  const std::string text = readMeshText(path);
  size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    const std::vector<std::string_view> words = splitWords(line.substr(0, line.find('#')));
    const auto numberIn = [&](std::string word) {
      std::ranges::replace(word, ',', '.');
      const std::optional<double> value = parseNumber(word);
      if (!value || std::abs(*value) > 1e9)
        throw fileError(path, number, fmt::format("'{:.40}' is not a number in range", word));
      return *value;
    };
    const auto at = [&](size_t i) {
      return numberIn(i < words.size() ? std::string(words[i]) : "");
    };
    const auto indexIn = [&](std::string_view word, size_t count) {
      const double given = numberIn(std::string(word)),
                   index = given < 0 ? static_cast<double>(count) + given : given - 1;
      if (index < 0 || index >= static_cast<double>(count)) {
        throw fileError(path, number,
                        fmt::format("the line uses vertex {}, but there are {}", word, count));
      }
      return static_cast<int32_t>(index);
    };
    const std::string keyword = words.empty() ? "" : lowerCase(words[0]);
    if (keyword == "v") graph.sticks.points.push_back({{at(1), at(2), at(3)}});
    if (keyword == "vt")
      widths.push_back(words.size() > 3 ? at(3) : 0);  // As our own exports have it.
    if (keyword != "l") continue;
    graph.edges.resize(graph.sticks.points.size());
    std::vector<int32_t>& polyline = graph.polylines.emplace_back();
    for (const std::string_view word : std::span(words).subspan(1)) {
      const std::vector<std::string_view> parts = split(word, '/');
      const int32_t point = indexIn(parts[0], graph.edges.size());
      if (parts.size() > 1 && !parts[1].empty())
        graph.sticks.points[point].radius =
            std::max(widths[indexIn(parts[1], widths.size())], 0.0) / 2;
      if (!polyline.empty() && polyline.back() != point) {
        graph.edges[point].push_back({polyline.back(), number});
        graph.edges[polyline.back()].push_back({point, number});
      }
      polyline.push_back(point);
    }
  }
  if (graph.polylines.empty())
    throw fileError(path, "has no lines: a skeleton is made of `l` records");
  return graph;
}

}  // namespace

Sticks readObjLines(const std::filesystem::path& path, const Progress& progress) {
  LineGraph graph = parseLines(path);
  std::vector<Sticks::Point>& points = graph.sticks.points;
  std::vector<bool> seen(graph.edges.size());
  std::optional<size_t> loop;
  const auto spread = [&](int32_t root) {
    std::vector<int32_t> reached{root};
    seen[root] = true;
    points[root].parent = -1;
    for (size_t i = 0; i < reached.size(); ++i) {
      for (const auto [to, line] : graph.edges[reached[i]]) {
        if (seen[to] && to != points[reached[i]].parent && points[to].parent != reached[i])
          loop = loop.value_or(line);
        if (seen[to]) continue;
        seen[to] = true;
        points[to].parent = reached[i];
        reached.push_back(to);
      }
    }
    return reached;
  };
  // One polyline runs from its root. Edges that share vertices have no direction, and grow from
  // their lowest end.
  for (const std::vector<int32_t>& polyline : graph.polylines) {
    if (polyline.size() < 2 || seen[polyline[0]]) continue;
    int32_t root = polyline[0];
    const std::vector<int32_t> reached = spread(root);
    if (reached.size() > polyline.size()) {
      root = std::ranges::min(reached, {}, [&](int32_t i) {
        return std::pair(graph.edges[i].size() > 1, points[i].position.y);
      });
      for (const int32_t point : reached) seen[point] = false;
      spread(root);
    }
    points[root].mayBranch = true;
  }
  if (loop)
    progress.warn(fileError(path, *loop, "the lines form a cycle, which is cut there").cause());
  return std::move(graph.sticks);
}

Sticks readModelCurves(const std::filesystem::path& path) {
  const Mesh mesh = modelExtension(path) == ".ply" ? readModel(path).rest : Mesh();
  if (curveStarts(mesh).empty()) {
    throw fileError(path,
                    "it holds a mesh or points, not curves: read it with file.mesh. A skeleton is "
                    "a table of cylinders, an OBJ's lines, USD curves, or a PLY with a 'curve' "
                    "property and no faces");
  }
  return sticksOf(mesh);
}

Sticks sticksOf(const Mesh& curves) {
  Sticks sticks;
  const std::vector<size_t> starts = curveStarts(curves);
  const auto* ids = curves.attributes.find<int32_t>(kCurve);
  const auto* hosts = curves.attributes.find<int32_t>("parent");
  const auto* widths = curves.attributes.find<float>(kWidth);
  for (size_t curve = 0; curve + 1 < starts.size(); ++curve) {
    for (size_t i = starts[curve]; i < starts[curve + 1]; ++i) {
      const bool isRoot = i == starts[curve];
      const int32_t host = hosts ? (*hosts)[i] : -1;
      sticks.points.push_back({curves.positions[i], widths ? std::max((*widths)[i] / 2.0, 0.0) : 0,
                               isRoot ? -1 : static_cast<int32_t>(sticks.points.size() - 1),
                               (*ids)[i], host, isRoot && (!hosts || host >= 0)});
    }
  }
  return sticks;
}

}  // namespace spindrift
