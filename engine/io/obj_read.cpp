#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/geometry/curves.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/io/mesh_text.h"
#include "engine/io/obj.h"

namespace spindrift {
namespace {

Vec3d takeVector(std::string_view& line) {
  Vec3d vector(0, 0, 0);
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view word = takeWord(line);
    if (word.empty()) throw Error("the line ends before its third number");
    const std::optional<double> number = meshNumber(word);
    if (!number) throw Error(fmt::format("'{:.40}' is not a number", word));
    vector[axis] = *number;
  }
  return vector;
}

/// Indices count from 1, or back from the last of the `defined` so far.
uint32_t indexIn(std::string_view word, size_t defined) {
  int64_t index = 0;
  const char* const end = std::to_address(word.end());
  const auto [stop, failure] = std::from_chars(std::to_address(word.begin()), end, index);
  index += index < 0 ? static_cast<int64_t>(defined) : -1;
  if (failure != std::errc() || stop != end || index >> 32 != 0) {
    throw Error(fmt::format("'{:.40}' is not an index of anything in the file", word));
  }
  return static_cast<uint32_t>(index);
}

/// Joins lines that end in a backslash to the next, unless they are comments.
void joinContinuedLines(std::string& text) {
  size_t start = 0;
  for (size_t at = text.find("\\\n"); at != std::string::npos; at = text.find("\\\n", start)) {
    const std::string_view since = std::string_view(text).substr(start, at - start);
    const size_t mark = since.find_last_of("#\n");
    if (mark == std::string::npos || since[mark] != '#') text[at] = text[at + 1] = ' ';
    start = at + 2;
  }
}

class ObjParser {
 public:
  explicit ObjParser(const std::filesystem::path& path) : materials_(objMaterialColors(path)) {}

  void parseLine(std::string_view line, size_t number) {
    line = line.substr(0, line.find('#'));
    const std::string keyword = lowerCase(takeWord(line));
    if (keyword == "v") {
      const Vec3d& p = mesh_.positions.emplace_back(takeVector(line));
      if (!std::isfinite(p.x + p.y + p.z)) throw Error("the position is not a finite number");
      parseColor(line);
    } else if (keyword == "mtllib") {
      library_ = trim(line);
    } else if (keyword == "usemtl") {
      const auto found = materials_.find(trim(line));
      paint_ = found == materials_.end() ? nullptr : &found->second;
    } else if (keyword == "vn") {
      normals_.emplace_back(takeVector(line));
    } else if (keyword == "vt") {
      const auto next = [&] { return static_cast<float>(meshNumber(takeWord(line)).value_or(0)); };
      const float u = next();
      corners_.emplace_back(u, next());
    } else if (keyword == "f") {
      parseFace(line, number);
    } else if (keyword == "l") {
      parseCurve(line);
    }
  }

  Mesh finish(const std::filesystem::path& path) && {
    const size_t points = mesh_.positions.size();
    if (pointsNeeded_ > points) {
      throw fileError(
          path, neediestLine_,
          fmt::format("the face uses vertex {}, but there are {}", pointsNeeded_, points));
    }
    if (!sums_.empty()) {
      sums_.resize(points, Vec3f(0, 0, 0));
      for (Vec3f& sum : sums_) sum = sum.length2() > 0 ? sum.normalized() : Vec3f(0, 1, 0);
      mesh_.attributes.set(kNormal, std::move(sums_));
    }
    if (!colors_.empty()) {
      colors_.resize(points, kUnpainted);
      std::ranges::replace(colors_, kUnpainted, Vec3f(0.6f));
      mesh_.attributes.set(kColor, std::move(colors_));
    }
    if (!uvs_.empty()) {
      uvs_.resize(points, Vec2f(0));
      mesh_.attributes.set(kUv, std::move(uvs_));
    }
    if (!curves_.empty() && mesh_.triangles.empty()) layOutCurves();
    return std::move(mesh_);
  }

  const std::string& library() const { return library_; }

 private:
  static constexpr Vec3f kUnpainted{-1, -1, -1};

  void parseColor(std::string_view line) {
    Vec3f color(0);
    for (int channel = 0; channel < 3; ++channel) {
      const std::string_view word = takeWord(line);
      const std::optional<double> value = word.empty() ? std::nullopt : meshNumber(word);
      if (!value) return;
      color[channel] = linearColor(static_cast<float>(*value > 1 ? *value / 255 : *value));
    }
    colors_.resize(mesh_.positions.size(), kUnpainted);
    colors_.back() = color;
  }

  void parseFace(std::string_view line, size_t number) {
    polygon_.clear();
    for (std::string_view word = takeWord(line); !word.empty(); word = takeWord(line)) {
      const size_t slash = word.find('/'), lastSlash = word.rfind('/');
      const uint32_t point = indexIn(word.substr(0, slash), mesh_.positions.size());
      polygon_.push_back(point);
      if (point >= pointsNeeded_) pointsNeeded_ = size_t{point} + 1, neediestLine_ = number;
      if (slash != std::string_view::npos) addUv(point, word.substr(slash + 1));
      if (lastSlash != slash && lastSlash + 1 < word.size()) {
        addNormal(point, indexIn(word.substr(lastSlash + 1), normals_.size()));
      }
    }
    if (polygon_.size() < 3) throw Error("the face has fewer than three vertices");
    if (std::ranges::max(polygon_) < mesh_.positions.size()) {
      if (paint_) colors_.resize(mesh_.positions.size(), kUnpainted);
      for (const uint32_t point : polygon_) {
        if (paint_ && colors_[point] == kUnpainted) colors_[point] = *paint_;
      }
      return addPolygon(mesh_, polygon_);
    }
    for (size_t i = 2; i < polygon_.size(); ++i) {
      mesh_.triangles.push_back({polygon_[0], polygon_[i - 1], polygon_[i]});
    }
  }

  /// Files that other programs open have stray indices here and in lines, so those are passed over.
  static std::optional<size_t> laxIndex(std::string_view word, size_t defined) {
    const std::optional<double> number = parseNumber(word.substr(0, word.find('/')));
    const double index = number ? *number + (*number < 0 ? static_cast<double>(defined) : -1) : -1;
    if (index < 0 || index >= static_cast<double>(defined)) return {};
    return static_cast<size_t>(index);
  }

  void addUv(uint32_t point, std::string_view word) {
    const std::optional<size_t> corner = laxIndex(word, corners_.size());
    if (!corner || point >= mesh_.positions.size()) return;
    uvs_.resize(mesh_.positions.size(), Vec2f(0));
    uvs_[point] = corners_[*corner];
  }

  /// A line that starts where the last one ended carries it on, as when each edge has its own.
  void parseCurve(std::string_view line) {
    bool isFirst = true;
    for (std::string_view word = takeWord(line); !word.empty(); word = takeWord(line)) {
      const std::optional<size_t> point = laxIndex(word, mesh_.positions.size());
      if (!point) continue;
      if (std::exchange(isFirst, false)) {
        if (!onCurves_.empty() && onCurves_.back() == *point) continue;
        ++curveCount_;
      }
      onCurves_.push_back(*point);
      curves_.push_back(curveCount_ - 1);
    }
  }

  /// Each curve gets points of its own, in its order.
  void layOutCurves() {
    const auto gather = [&]<class T>(std::vector<T>& values) {
      std::vector<T> gathered;
      gathered.reserve(onCurves_.size());
      for (const size_t point : onCurves_) gathered.push_back(values[point]);
      values = std::move(gathered);
    };
    gather(mesh_.positions);
    for (Attribute& attribute : std::get<0>(mesh_.attributes.fields()))
      std::visit(gather, attribute.values);
    mesh_.attributes.set(kCurve, std::move(curves_));
  }

  void addNormal(uint32_t point, uint32_t normal) {
    if (point >= mesh_.positions.size() || normal >= normals_.size()) return;
    sums_.resize(mesh_.positions.size(), Vec3f(0, 0, 0));
    sums_[point] += normals_[normal];
  }

  Mesh mesh_;
  std::vector<Vec3f> normals_, sums_, colors_;
  std::map<std::string, Vec3f, std::less<>> materials_;
  const Vec3f* paint_ = nullptr;
  std::vector<uint32_t> polygon_;
  std::vector<Vec2f> corners_, uvs_;
  std::string library_;
  std::vector<size_t> onCurves_;  // The points of each curve in turn,
  std::vector<int32_t> curves_;   // and its number beside each.
  int32_t curveCount_ = 0;
  // A face may come before its vertices, so the highest index is checked at the end.
  size_t pointsNeeded_ = 0, neediestLine_ = 0;
};

}  // namespace

Mesh readObj(const std::filesystem::path& path, const Progress& progress) {
  std::string text = readMeshText(path);
  joinContinuedLines(text);
  ObjParser parser(path);
  size_t number = 0;
  try {
    for (std::string_view rest = text; !rest.empty();) {
      const size_t end = std::min(rest.find('\n'), rest.size() - 1);
      parser.parseLine(rest.substr(0, end + 1), ++number);
      rest.remove_prefix(end + 1);
    }
  } catch (const Error& error) {
    throw fileError(path, number, error.cause());
  }
  if (!parser.library().empty() && objLibraries(path).empty()) {
    progress.warn(fmt::format("{}: its colours are in {:.200}, which is missing", path.string(),
                              parser.library()));
  }
  Mesh mesh = std::move(parser).finish(path);
  if (mesh.positions.empty()) throw fileError(path, "it has no vertices ('v' lines)");
  return mesh;
}

}  // namespace spindrift
