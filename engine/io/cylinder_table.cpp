#include <fmt/core.h>

#include <map>

#include "engine/core/error.h"
#include "engine/core/read_file.h"
#include "engine/io/csv_table.h"
#include "engine/io/skeleton_file.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

/// A gap of under this share of a cylinder's length is closed by moving its start.
constexpr double kSmallGap = 0.25;

/// The headings of SimpleForest, TreeQSM, aRchi, treegraph and their like.
std::map<std::string, std::string> namesByHeading() {
  const std::map<std::string, std::string> kWords{
      {"id", "id cylid cylinderid cylinder index node nodeid"},
      {"parent", "parent parentid parentindex parentcylinder parentcylid parentnode pid"},
      {"radius", "radius r rad radiuscyl cylradius"},
      {"diameter", "diameter diam width"},
      {"length", "length len cyllength"},
      {"start", "start@ @start start# s@ @0 @1 base@ from@ begin@"},
      {"end", "end@ @end end# e@ @2 tip@ top@ to@"},
      {"axis", "axis@ axis# a@ dir@ direction@"},
      {"point", "@ pos@ position@"}};
  std::map<std::string, std::string> names;
  for (const auto& [name, words] : kWords) {
    for (const char axis : {'x', 'y', 'z'}) {
      std::string spelt = words;
      std::ranges::replace(spelt, '@', axis);
      std::ranges::replace(spelt, '#', static_cast<char>('1' + axis - 'x'));
      for (const std::string_view heading : splitWords(spelt)) {
        names.emplace(heading, spelt == words ? name : name + axis);
      }
    }
  }
  return names;
}

std::string nameOf(const std::string& heading) {
  static const std::map<std::string, std::string> kNames = namesByHeading();
  const auto found = kNames.find(heading);
  return found == kNames.end() ? "" : found->second;
}

bool hasVector(const CsvTable& table, const std::string& name) {
  return table.has(name + 'x') && table.has(name + 'y') && table.has(name + 'z');
}

bool hasCylinders(const CsvTable& table) {
  return hasVector(table, "start") &&
         (hasVector(table, "end") || (hasVector(table, "axis") && table.has("length")));
}

struct Cylinder {
  size_t line;
  Vec3d start, end;
  double radius;
  int parent = -1;
  bool isOrphan = false;
};

class Reader {
 public:
  Reader(const fs::path& path, const Progress& progress, std::optional<double> metresPerUnit)
      : path_(path),
        progress_(progress),
        givenUnit_(metresPerUnit),
        table_(
            path, readText(path), nameOf,
            [](const CsvTable& table) {
              return table.has("parent") && (hasCylinders(table) || hasVector(table, "point"));
            },
            "a parent, and startX, startY and startZ with endX, endY and endZ (or an axis and a "
            "length)") {}

  Sticks read() && {
    for (const CsvRow& row : table_.rows()) cylinders_.push_back(cylinderOf(row));
    findParents();
    std::vector<int32_t> starts(cylinders_.size()), ends(starts.size());
    for (const int i : parentsFirst()) {
      const Cylinder& own = cylinders_[i];
      // A branch may leave its parent nearer that one's start than its end.
      const auto away = [&](int32_t point) {
        return (sticks_.points[point].position - own.start).length();
      };
      int32_t from = own.parent < 0 ? -1 : ends[own.parent];
      if (from >= 0 && hasCylinders(table_) && away(starts[own.parent]) < away(from) &&
          sticks_.points[starts[own.parent]].parent >= 0)
        from = starts[own.parent];
      const double metres = (own.end - own.start).length();
      if (metres == 0 && hasCylinders(table_)) mend("has no length, so it is left out", own.line);
      if (from < 0 || (metres > 0 && away(from) > kSmallGap * metres))
        from = add(own.start, own.radius, from);
      if (own.isOrphan) orphans_.push_back(from);
      starts[i] = from;
      const bool isNew =
          own.end != sticks_.points[from].position && (metres > 0 || !hasCylinders(table_));
      if (!isNew && own.parent >= 0 && !hasCylinders(table_))
        mend("is at its parent's place, so it is left out", own.line);
      ends[i] = isNew ? add(own.end, own.radius, from) : from;
    }
    adoptOrphans();
    for (const auto& [what, rows] : mended_) {
      progress_.warn(fileError(path_, rows.front(), "the row " + what).cause() +
                     (rows.size() > 1 ? fmt::format("; so are {} more", rows.size() - 1) : ""));
    }
    return std::move(sticks_);
  }

 private:
  /// A given unit overrules the headings of places. Other columns go by their own, or as places do.
  double unitOf(const std::string& column) const {
    const std::optional<double> own = table_.metresPerUnit(column);
    const bool isPlace = column.ends_with('x') || column.ends_with('y') || column.ends_with('z');
    if (own && !(isPlace && givenUnit_)) return *own;
    const std::string place = hasCylinders(table_) ? "start" : "point";
    const auto along = [&](char axis) { return table_.metresPerUnit(place + axis).value_or(1); };
    return givenUnit_.value_or(along('x') == along('y') && along('x') == along('z') ? along('x')
                                                                                    : 1);
  }

  Cylinder cylinderOf(const CsvRow& row) {
    const auto length = [&](const std::string& column) {
      const auto [unit, isNew] = units_.try_emplace(column);
      if (isNew) unit->second = unitOf(column);
      const double metres = table_.number(row, column) * unit->second;
      if (std::abs(metres) <= 1e9) return metres;
      throw fileError(path_, row.line,
                      fmt::format("the row's '{}' is over a million kilometres", column));
    };
    const auto vector = [&](const std::string& name) {
      return Vec3d(length(name + 'x'), length(name + 'y'), length(name + 'z'));
    };
    Cylinder cylinder{row.line, vector(hasCylinders(table_) ? "start" : "point"), Vec3d(0), 0};
    cylinder.end = !hasCylinders(table_) ? cylinder.start
                   : hasVector(table_, "end")
                       ? vector("end")
                       : cylinder.start + vector("axis").normalized() * length("length");
    if (table_.has("radius") || table_.has("diameter")) {
      cylinder.radius = table_.has("radius") ? length("radius") : length("diameter") / 2;
      if (cylinder.radius <= 0) mend("has no radius above 0, so it is given one", row.line);
    }
    return cylinder;
  }

  /// With no ids, rows count from 1 if the first one's parent is 0, and otherwise from 0.
  void findParents() {
    const std::vector<CsvRow>& rows = table_.rows();
    const auto keyOf = [&](const CsvRow& row, std::string_view column) {
      const auto number = table_.numberIfAny(row, column);
      return number ? fmt::format("{}", *number) : lowerCase(table_.text(row, column));
    };
    const size_t base = keyOf(rows.front(), "parent") == "0" ? 1 : 0;
    std::map<std::string, int> byId;
    for (size_t i = 0; i < rows.size(); ++i) {
      const std::string id = table_.has("id") ? keyOf(rows[i], "id") : std::to_string(i + base);
      const auto [known, fresh] = byId.try_emplace(id, static_cast<int>(i));
      if (!fresh)
        throw fileError(
            path_, rows[i].line,
            fmt::format("the id {} is that of line {} too", id, rows[known->second].line));
    }
    for (size_t i = 0; i < rows.size(); ++i) {
      const std::string parent = keyOf(rows[i], "parent");
      const auto found = byId.find(parent);
      if (found != byId.end()) {
        if (found->second != static_cast<int>(i)) cylinders_[i].parent = found->second;
        // Some tables mark a root as its own parent; anywhere else that is a slip.
        cylinders_[i].isOrphan = cylinders_[i].parent < 0 && i > 0;
      } else {
        cylinders_[i].isOrphan =
            !parent.empty() &&
            std::ranges::count(splitWords("-1 0 na nan none null root"), parent) == 0;
      }
      if (cylinders_[i].isOrphan)
        mend("has no parent in the table, so it is joined to the nearest limb", rows[i].line);
    }
  }

  std::vector<int> parentsFirst() const {
    enum : char { kUnseen, kOnPath, kListed };
    std::vector<char> marks(cylinders_.size(), kUnseen);
    std::vector<int> order, path;
    for (int first = 0; first < std::ssize(cylinders_); ++first) {
      for (int i = first; i >= 0 && marks[i] != kListed; i = cylinders_[i].parent) {
        if (marks[i] == kOnPath) {
          throw fileError(path_, cylinders_[i].line,
                          fmt::format("the row's parents lead round in a cycle, by way of line {}",
                                      cylinders_[path.back()].line));
        }
        marks[i] = kOnPath;
        path.push_back(i);
      }
      for (; !path.empty(); path.pop_back()) marks[order.emplace_back(path.back())] = kListed;
    }
    return order;
  }

  int32_t add(const Vec3d& position, double radius, int32_t parent) {
    sticks_.points.push_back({position, std::max(radius, 0.0), parent});
    return static_cast<int32_t>(sticks_.points.size() - 1);
  }

  /// Each joins the nearest point that has a true root. With none, the lowest becomes the root.
  void adoptOrphans() {
    constexpr double kMostWork = 2e9;
    std::vector<Sticks::Point>& points = sticks_.points;
    if (static_cast<double>(orphans_.size() * points.size()) > kMostWork) {
      throw fileError(path_,
                      fmt::format("{} rows have no parent in the table: is its id column missing?",
                                  orphans_.size()));
    }
    std::ranges::stable_sort(orphans_, {}, [&](int32_t i) { return points[i].position.z; });
    std::vector<int32_t> roots(points.size());
    std::vector<bool> adrift(points.size());
    for (size_t i = 0; i < points.size(); ++i)
      roots[i] = points[i].parent < 0 ? static_cast<int32_t>(i) : roots[points[i].parent];
    for (const int32_t orphan : orphans_) adrift[orphan] = true;
    for (const int32_t orphan : orphans_) {
      progress_.check();
      double least = HUGE_VAL;
      for (size_t i = 0; i < points.size(); ++i) {
        const double distance = (points[i].position - points[orphan].position).length2();
        if (adrift[roots[i]] || distance >= least) continue;
        least = distance;
        points[orphan].parent = static_cast<int32_t>(i);
      }
      adrift[orphan] = false;
    }
  }

  void mend(const std::string& what, size_t line) { mended_[what].push_back(line); }

  const fs::path& path_;
  const Progress& progress_;
  std::optional<double> givenUnit_;
  CsvTable table_;
  std::map<std::string, double> units_;  ///< metres, by column
  std::vector<Cylinder> cylinders_;
  std::vector<int32_t> orphans_;
  std::map<std::string, std::vector<size_t>> mended_;
  Sticks sticks_;
};

}  // namespace

bool isCylinderTable(const fs::path& path) try {
  return CsvTable(path, readText(path), nameOf, hasCylinders, "cylinders").has("parent");
} catch (const Error&) {
  return false;
}

Sticks readCylinderTable(const fs::path& path, const Progress& progress,
                         std::optional<double> metresPerUnit) {
  return Reader(path, progress, metresPerUnit).read();
}

}  // namespace spindrift
