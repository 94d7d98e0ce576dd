#include "engine/geometry/mesh_repair.h"

#include <map>
#include <numeric>
#include <set>
#include <unordered_map>

#include "engine/geometry/mesh_edits.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/geometry/mesh_points.h"

namespace spindrift {
namespace {

/// The faces on each edge, whichever way it runs.
class Edges {
 public:
  explicit Edges(const std::vector<Triangle>& triangles) {
    for (uint32_t face = 0; face < triangles.size(); ++face) {
      for (int side = 0; side < 3; ++side) on(triangles[face], side).push_back(face);
    }
  }

  std::vector<uint32_t>& on(const Triangle& t, int side) {
    const auto [low, high] = std::minmax(t[side], t[(side + 1) % 3]);
    return faces_[uint64_t{low} << 32 | high];
  }

 private:
  std::unordered_map<uint64_t, std::vector<uint32_t>> faces_;
};

class Groups {
 public:
  explicit Groups(size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  uint32_t root(uint32_t i) {
    while (parents_[i] != i) i = parents_[i] = parents_[parents_[i]];
    return i;
  }
  void join(uint32_t from, uint32_t to) { parents_[root(from)] = root(to); }

 private:
  std::vector<uint32_t> parents_;
};

int cornerOf(const Triangle& t, uint32_t point) {
  return static_cast<int>(std::ranges::find(t, point) - t.begin());
}

/// Keeps the faces, which already name the points by their places in `points`.
void pickPoints(Mesh& mesh, std::span<const uint32_t> points) {
  Mesh picked = chosenPoints(mesh, points);
  picked.triangles = std::move(mesh.triangles);
  mesh = std::move(picked);
}

/// A face without area has its shortest edge collapsed, which leaves no hole where it was.
void collapseFlatFaces(Mesh& mesh) {
  Groups groups(mesh.positions.size());
  for (const Triangle& t : mesh.triangles) {
    if (areaNormal(mesh, t).length2() != 0) continue;
    const int side = std::ranges::min({0, 1, 2}, {}, [&](int i) {
      return (mesh.positions[t[i]] - mesh.positions[t[(i + 1) % 3]]).length2();
    });
    groups.join(t[side], t[(side + 1) % 3]);
  }
  for (Triangle& t : mesh.triangles) t = {groups.root(t[0]), groups.root(t[1]), groups.root(t[2])};
  std::set<Triangle> seen;
  std::erase_if(mesh.triangles, [&](Triangle t) {
    std::ranges::sort(t);
    return areaNormal(mesh, t).length2() == 0 || !seen.insert(t).second;
  });
}

/// Of the faces on a crowded edge, those that are least joined to the rest go.
void removeFins(Mesh& mesh) {
  Edges edges(mesh.triangles);
  const auto joins = [&](uint32_t face) {
    return std::ranges::count_if(std::array{0, 1, 2}, [&](int side) {
      return edges.on(mesh.triangles[face], side).size() == 2;
    });
  };
  std::vector<Triangle> kept;
  std::vector<bool> lost(mesh.triangles.size());
  for (const Triangle& t : mesh.triangles) {
    for (int side = 0; side < 3; ++side) {
      while (edges.on(t, side).size() > 2) {
        const uint32_t fin = std::ranges::min(edges.on(t, side), {}, joins);
        for (int i = 0; i < 3; ++i) std::erase(edges.on(mesh.triangles[fin], i), fin);
        lost[fin] = true;
      }
    }
  }
  for (size_t face = 0; face < lost.size(); ++face) {
    if (!lost[face]) kept.push_back(mesh.triangles[face]);
  }
  mesh.triangles = std::move(kept);
}

/// Each connected piece is wound as most of its faces are. Says whether any face was turned.
bool windAlike(Mesh& mesh) {
  Edges edges(mesh.triangles);
  const std::vector<Triangle> given = mesh.triangles;
  std::vector<int> turns(given.size(), -1);
  for (uint32_t first = 0; first < given.size(); ++first) {
    if (turns[first] >= 0) continue;
    turns[first] = 0;
    std::vector<uint32_t> piece{first};
    size_t turned = 0;
    for (size_t i = 0; i < piece.size(); ++i) {
      const Triangle& t = given[piece[i]];
      turned += turns[piece[i]];
      for (int side = 0; side < 3; ++side) {
        for (const uint32_t next : edges.on(t, side)) {
          if (turns[next] >= 0) continue;
          const bool sameWay =
              given[next][(cornerOf(given[next], t[side]) + 1) % 3] == t[(side + 1) % 3];
          turns[next] = turns[piece[i]] ^ static_cast<int>(sameWay);
          piece.push_back(next);
        }
      }
    }
    for (const uint32_t face : piece) {
      if ((turns[face] == 1) != (2 * turned > piece.size()))
        std::ranges::reverse(mesh.triangles[face]);
    }
  }
  if (topologyOf(mesh).closed() && enclosedVolume(mesh) < 0) {
    for (Triangle& t : mesh.triangles) std::ranges::reverse(t);
  }
  return mesh.triangles != given;
}

/// Gives each fan of faces a point of its own, and drops the points that have none.
void partFans(Mesh& mesh) {
  Edges edges(mesh.triangles);
  Groups corners(3 * mesh.triangles.size());
  for (uint32_t face = 0; face < mesh.triangles.size(); ++face) {
    const Triangle& t = mesh.triangles[face];
    for (int side = 0; side < 3; ++side) {
      for (const uint32_t next : edges.on(t, side)) {
        corners.join(3 * face + side, 3 * next + cornerOf(mesh.triangles[next], t[side]));
      }
    }
  }
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> points;
  const auto fanAt = [&](uint32_t corner) {
    return std::pair(mesh.triangles[corner / 3][corner % 3], corners.root(corner));
  };
  for (uint32_t corner = 0; corner < 3 * mesh.triangles.size(); ++corner) points[fanAt(corner)];
  std::vector<uint32_t> kept;
  for (auto& [fan, point] : points) {
    point = static_cast<uint32_t>(kept.size());
    kept.push_back(fan.first);
  }
  for (uint32_t corner = 0; corner < 3 * mesh.triangles.size(); ++corner) {
    mesh.triangles[corner / 3][corner % 3] = points[fanAt(corner)];
  }
  pickPoints(mesh, kept);
}

}  // namespace

Mesh repaired(Mesh mesh) {
  collapseFlatFaces(mesh);
  removeFins(mesh);
  const bool turned = windAlike(mesh);
  partFans(mesh);
  if (turned && mesh.attributes.find<Vec3f>(kNormal))
    mesh.attributes.set(kNormal, smoothNormals(mesh));
  return mesh;
}

Mesh withHolesFilled(Mesh mesh) {
  Edges edges(mesh.triangles);
  std::multimap<uint32_t, uint32_t> open;
  for (const Triangle& t : mesh.triangles) {
    for (int side = 0; side < 3; ++side) {
      if (edges.on(t, side).size() == 1) open.emplace(t[(side + 1) % 3], t[side]);
    }
  }
  std::vector<uint32_t> points(mesh.positions.size());
  std::iota(points.begin(), points.end(), 0);
  std::vector<Vec3d> middles;
  while (!open.empty()) {
    const uint32_t start = open.begin()->first, middle = points.size();
    Vec3d sum(0, 0, 0);
    double count = 0;
    for (auto edge = open.begin(); edge != open.end(); ++count) {
      const auto [from, to] = *edge;
      mesh.triangles.push_back({from, to, middle});
      sum += mesh.positions[from];
      open.erase(edge);
      edge = to == start ? open.end() : open.find(to);
    }
    points.push_back(start);
    middles.push_back(sum / count);
  }
  pickPoints(mesh, points);
  std::ranges::copy(middles, mesh.positions.end() - std::ssize(middles));
  return mesh;
}

}  // namespace spindrift
