#include "engine/io/usd/stage.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <fstream>
#include <map>
#include <mutex>

#include "engine/core/error.h"
#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/io/usd/geometry_read.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;
using usd::Kind;

/// Velocities are taken over this many seconds, on either side.
constexpr double kVelocityStep = 1e-3;

/// OpenUSD says no more of these than that it cannot read them.
void requireUsdFile(const fs::path& path) {
  requireReadable(path);
  std::string start(32, '\0');
  start.resize(
      std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  if (start.starts_with("#usda") || start.starts_with("PXR-USDC") || start.starts_with("PK"))
    return;
  if (start.empty()) throw fileError(path, "it is empty");
  if (start.starts_with("version https://git-lfs")) {
    throw fileError(path, "it is only a Git LFS pointer; run 'git lfs pull'");
  }
  throw fileError(path,
                  "it is not USD; as text, it must start with '#usda 1.0', in UTF-8 with no "
                  "byte-order mark");
}

std::string wholePath(const fs::path& path) { return absolute(path); }

bool isUnder(const std::string& path, const std::string& prim) {
  return prim.empty() || path == prim || path.starts_with(prim + '/');
}

Mesh readOneKind(const fs::path& path, const Progress& progress, const UsdQuery& query,
                 std::string_view what) {
  const UsdStage stage(path, progress);
  for (const std::string& warning : stage.outline().warnings) progress.warn(warning);
  if (stage.entries(query).empty()) throw fileError(path, fmt::format("it has no {}", what));
  return stage.geometry(path, query, progress);
}

using Stamps = std::vector<std::array<int64_t, 4>>;

Stamps stampsOf(const fs::path& path, std::vector<fs::path> files) {
  files.push_back(path);
  Stamps stamps;
  for (const fs::path& file : files) {
    struct stat status {};
    stat(file.c_str(), &status);
    stamps.push_back({static_cast<int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
                      status.st_ctim.tv_nsec});
  }
  return stamps;
}

}  // namespace

struct UsdStage::Session {
  std::mutex mutex;
  UsdConverter converter;
  fs::path first;  ///< for messages
};

UsdStage::UsdStage(const fs::path& path, const Progress& progress)
    : session_(std::make_shared<Session>()) {
  requireUsdFile(path);
  session_->first = path;
  outline_ = std::get<usd::Outline>(
      session_->converter.ask(path, usd::AskOutline{wholePath(path)}, progress));
  // A sequence of files would leave a converter waiting for each.
  if (outline_.start == outline_.end) session_->converter.stop();
}

FileSpace UsdStage::space() const {
  return {outline_.metresPerUnit, outline_.zUp ? UpAxis::Z : UpAxis::Y};
}

std::string UsdStage::pathOf(const std::string& prim) const {
  std::string wanted = prim.starts_with('/') ? prim : '/' + prim;
  if (wanted.ends_with('/')) wanted.pop_back();
  if (wanted.empty()) return wanted;
  std::vector<std::string> known;
  for (const usd::Entry& entry : outline_.entries) {
    const size_t at = (entry.path + '/').find(wanted + '/');
    if (at == 0 || (at != std::string::npos && !prim.starts_with('/'))) {
      return entry.path.substr(0, at + wanted.size());
    }
    known.push_back(prim.starts_with('/') ? entry.path : fs::path(entry.path).filename().string());
  }
  constexpr size_t kMostSuggested = 200;
  known.resize(std::min(known.size(), kMostSuggested));
  throw fileError(session_->first,
                  fmt::format("it has nothing to read at '{}'; {}", prim, suggest(prim, known)));
}

std::vector<usd::Entry> UsdStage::entries(const UsdQuery& query) const {
  const std::string prim = pathOf(query.prim);
  std::vector<usd::Entry> found;
  for (const usd::Entry& entry : outline_.entries) {
    if (entry.kind == query.kind && isUnder(entry.path, prim)) found.push_back(entry);
  }
  return found;
}

bool UsdStage::moves(const UsdQuery& query) const {
  return std::ranges::any_of(entries(query), &usd::Entry::moves);
}

std::optional<Kind> UsdStage::mainKind(const std::string& prim) const {
  for (const Kind kind : {Kind::Mesh, Kind::Curves, Kind::Points}) {
    if (!entries({kind, prim}).empty()) return kind;
  }
  return {};
}

std::vector<usd::Shape> UsdStage::shapes(const fs::path& path, const UsdQuery& query, double time,
                                         bool motionOnly, const Progress& progress) const {
  const usd::AskShapes ask{wholePath(path), pathOf(query.prim), query.kind, time, motionOnly};
  const std::scoped_lock lock(session_->mutex);
  usd::Answer answer = session_->converter.ask(path, ask, progress);
  if (outline_.start == outline_.end) session_->converter.stop();
  return std::get<std::vector<usd::Shape>>(std::move(answer));
}

Mesh UsdStage::geometry(const fs::path& path, const UsdQuery& query,
                        const Progress& progress) const {
  const auto within = [&](double time) { return std::clamp(time, outline_.start, outline_.end); };
  const double now = within(query.time);
  ShapeMotion motion{.rate = 0, .moves = moves(query)};
  if (motion.moves && std::abs(now - query.time) < kVelocityStep) {
    // At the first and last keys the difference is one-sided.
    const double from = within(now - kVelocityStep), to = within(now + kVelocityStep);
    motion = {shapes(path, query, from, true, progress),
              shapes(path, query, to, true, progress),
              now - from,
              to - now,
              query.rate,
              true};
  }
  const std::vector<usd::Shape> found = shapes(path, query, now, false, progress);
  try {
    return joinedShapes(found, query.kind, motion,
                        query.worldFromFile.value_or(space().worldFromFile()), progress);
  } catch (const Error& error) {
    throw fileError(path, error.cause());
  }
}

std::pair<Camera, double> UsdStage::cameraAndAspect(const fs::path& path, const UsdQuery& query,
                                                    const Progress& progress) const {
  const std::vector<usd::Shape> found = shapes(path, query, query.time, false, progress);
  if (found.empty() || found.front().placements.empty()) {
    throw fileError(path, "it has no perspective camera; export it with its cameras");
  }
  const usd::Shape& lens = found.front();
  const Model rig{.joints = {{-1, matrixOf(lens.placements.front())}}};
  return {posedCamera(rig, {.fov = lens.fov}, {},
                      query.worldFromFile.value_or(space().worldFromFile())),
          lens.aspect};
}

UsdStage readUsdStage(const fs::path& path, const Progress& progress) { return {path, progress}; }

Mesh readUsdCurves(const fs::path& path, const Progress& progress, UsdQuery query) {
  query.kind = Kind::Curves;
  return readOneKind(path, progress, query, "curves");
}

Mesh readUsdPoints(const fs::path& path, const Progress& progress, UsdQuery query) {
  query.kind = Kind::Points;
  return readOneKind(path, progress, query, "points");
}

std::vector<fs::path> usdCompanions(const fs::path& path) {
  // Every key of a node asks, and the answer takes a process.
  static std::mutex mutex;
  static std::map<fs::path, std::pair<std::vector<fs::path>, Stamps>> known;
  const std::scoped_lock lock(mutex);
  auto& [files, stamps] = known[wholePath(path)];
  if (stamps != stampsOf(path, files)) {
    requireUsdFile(path);
    const auto names = std::get<std::vector<std::string>>(
        UsdConverter().ask(path, usd::AskFiles{wholePath(path)}, {}));
    files.assign(names.begin(), names.end());
    stamps = stampsOf(path, files);
  }
  return files;
}

}  // namespace spindrift
