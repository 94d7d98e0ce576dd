#include "engine/bodies/solid.h"

#include <map>
#include <numeric>
#include <set>

#include "engine/geometry/mesh_edits.h"
#include "engine/geometry/mesh_measures.h"

namespace spindrift {
namespace {

/// One face's use of an edge.
struct Side {
  uint32_t low, high, face;
  bool rising;  ///< the face goes from `low` to `high`
};

/// Calls `visit` with the sides of each edge.
void forEachEdge(const Mesh& mesh, const std::function<void(std::span<const Side>)>& visit) {
  std::vector<Side> sides;
  sides.reserve(3 * mesh.triangles.size());
  for (uint32_t face = 0; face < mesh.triangles.size(); ++face) {
    for (int i = 0; i < 3; ++i) {
      const uint32_t a = mesh.triangles[face][i], b = mesh.triangles[face][(i + 1) % 3];
      sides.push_back({std::min(a, b), std::max(a, b), face, a < b});
    }
  }
  const auto edge = [](const Side& side) { return uint64_t{side.low} << 32 | side.high; };
  std::ranges::sort(sides, {}, edge);
  for (auto first = sides.begin(), last = first; first != sides.end(); first = last) {
    while (last != sides.end() && edge(*last) == edge(*first)) ++last;
    visit({first, last});
  }
}

/// Patches from CAD meet only nearly. Each point of an open edge moves onto any earlier one that is
/// within a ten-thousandth of the mesh's size.
void closeSeams(Mesh& mesh) {
  const Box3d bounds = mesh.bounds();
  const double reach = 1e-4 * bounds.size().length();
  std::set<uint32_t> open;
  forEachEdge(mesh, [&](std::span<const Side> sides) {
    if (sides.size() == 1) open.insert({sides[0].low, sides[0].high});
  });
  if (open.empty() || !(reach > 0)) return;
  std::multimap<std::array<int, 3>, Vec3d> anchors;
  for (const uint32_t point : open) {
    Vec3d& p = mesh.positions[point];
    const Vec3i bin((p - bounds.min) / reach);
    const auto snapWithin = [&](int i) {
      const auto [first, last] =
          anchors.equal_range({bin.x + i % 3 - 1, bin.y + i / 3 % 3 - 1, bin.z + i / 9 - 1});
      const auto near = std::find_if(
          first, last, [&](const auto& anchor) { return (anchor.second - p).length() < reach; });
      if (near != last) p = near->second;
      return near != last;
    };
    int tried = 0;
    while (tried < 27 && !snapWithin(tried)) ++tried;
    if (tried == 27) anchors.emplace(std::array{bin.x, bin.y, bin.z}, p);
  }
  weld(mesh);
}

/// Double-sided models have each face twice.
void dropRepeatedFaces(Mesh& mesh) {
  const auto corners = [](Triangle t) { return std::ranges::sort(t), t; };
  std::ranges::stable_sort(mesh.triangles, {}, corners);
  const auto repeats = std::ranges::unique(mesh.triangles, {}, corners);
  mesh.triangles.erase(repeats.begin(), repeats.end());
}

void flip(Mesh& mesh) {
  for (Triangle& t : mesh.triangles) std::swap(t[1], t[2]);
}

/// The sheets of faces that meet two to an edge, each wound as most of its faces were.
std::vector<Mesh> sheetsOf(const Mesh& mesh) {
  struct Neighbours {
    std::array<uint32_t, 3> faces;
    std::array<bool, 3> opposed;
    uint8_t count = 0;
  };
  std::vector<Neighbours> neighbours(mesh.triangles.size());
  forEachEdge(mesh, [&](std::span<const Side> sides) {
    for (size_t i = 0; sides.size() == 2 && i < 2; ++i) {
      Neighbours& own = neighbours[sides[i].face];
      own.faces[own.count] = sides[1 - i].face;
      own.opposed[own.count++] = sides[0].rising == sides[1].rising;
    }
  });

  std::vector<Mesh> sheets;
  std::vector<bool> reached(neighbours.size());
  std::vector<std::pair<size_t, uint32_t>> placeOf(mesh.positions.size());  // Sheet from 1, index.
  for (uint32_t seed = 0; seed < reached.size(); ++seed) {
    if (reached[seed]) continue;
    reached[seed] = true;
    Mesh& sheet = sheets.emplace_back();
    size_t turned = 0;
    for (std::vector<std::pair<uint32_t, bool>> open{{seed, false}}; !open.empty();) {
      const auto [face, turn] = open.back();
      open.pop_back();
      Triangle& t = sheet.triangles.emplace_back(mesh.triangles[face]);
      if (turn) std::swap(t[1], t[2]), ++turned;
      for (uint32_t& point : t) {
        if (placeOf[point].first != sheets.size()) {
          placeOf[point] = {sheets.size(), sheet.positions.size()};
          sheet.positions.push_back(mesh.positions[point]);
        }
        point = placeOf[point].second;
      }
      const Neighbours& own = neighbours[face];
      for (int i = 0; i < own.count; ++i) {
        if (!reached[own.faces[i]]) open.emplace_back(own.faces[i], turn != own.opposed[i]);
        reached[own.faces[i]] = true;
      }
    }
    if (2 * turned > sheet.triangles.size()) flip(sheet);
  }
  return sheets;
}

/// By the solid angle of each face, after Van Oosterom and Strackee.
bool encloses(const Mesh& closed, const Vec3d& point) {
  double angle = 0;
  for (const Triangle& t : closed.triangles) {
    const auto toward = [&](int i) { return (closed.positions[t[i]] - point).normalized(); };
    const Vec3d a = toward(0), b = toward(1), c = toward(2);
    angle += 2 * std::atan2(a.dot(b.cross(c)), 1 + a.dot(b) + b.dot(c) + c.dot(a));
  }
  return std::abs(angle) > kTwoPi;
}

}  // namespace

void capHoles(Mesh& mesh) {
  std::vector<std::array<uint32_t, 2>> rim;
  forEachEdge(mesh, [&](std::span<const Side> sides) {
    int surplus = 0;
    for (const Side& side : sides) surplus += side.rising ? 1 : -1;
    const uint32_t low = sides[0].low, high = sides[0].high;
    rim.insert(rim.end(), std::abs(surplus),
               surplus > 0 ? std::array{low, high} : std::array{high, low});
  });
  std::vector<uint32_t> group(mesh.positions.size());
  std::iota(group.begin(), group.end(), 0);
  const auto holeOf = [&](uint32_t i) {
    while (group[i] != i) i = group[i] = group[group[i]];
    return i;
  };
  for (const auto& [from, to] : rim) group[holeOf(from)] = holeOf(to);

  std::map<uint32_t, std::pair<uint32_t, double>> hubs;  // Each hole's new point, and rim length.
  for (const auto& [from, to] : rim) {
    const auto [found, fresh] = hubs.try_emplace(holeOf(from), mesh.positions.size(), 0);
    const Vec3d a = mesh.positions[from], b = mesh.positions[to];
    if (fresh) mesh.positions.push_back(a);
    auto& [hub, length] = found->second;
    length += (b - a).length();
    if (length > 0)
      mesh.positions[hub] += ((a + b) / 2 - mesh.positions[hub]) * ((b - a).length() / length);
    mesh.triangles.push_back({to, from, hub});
  }
}

std::vector<Mesh> solidParts(const Mesh& mesh, const Progress& progress) {
  Mesh welded{mesh.positions, mesh.triangles};
  weld(welded);
  progress.check();
  closeSeams(welded);
  progress.check();
  dropRepeatedFaces(welded);
  progress.check();
  std::vector<Mesh> parts = sheetsOf(welded);
  std::vector<double> volumes;
  std::vector<Box3d> bounds;
  for (Mesh& part : parts) {
    progress.check();
    capHoles(part);
    volumes.push_back(enclosedVolume(part));
    bounds.push_back(part.bounds());
  }
  const auto isHollowIn = [&](size_t inner, size_t outer) {
    return volumes[inner] * volumes[outer] < 0 &&
           std::abs(volumes[inner]) < std::abs(volumes[outer]) &&
           bounds[outer].intersects(bounds[inner].min) &&
           bounds[outer].intersects(bounds[inner].max) &&
           encloses(parts[outer], parts[inner].positions.front()) &&
           encloses(parts[outer], parts[inner].positions[parts[inner].positions.size() / 2]);
  };
  for (size_t i = 0; i < parts.size(); ++i) {
    progress.check();
    bool hollow = false;
    for (size_t j = 0; j < parts.size() && !hollow; ++j) hollow = isHollowIn(i, j);
    if ((volumes[i] < 0) != hollow) flip(parts[i]);
  }
  return parts;
}

}  // namespace spindrift
