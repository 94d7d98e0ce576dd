#include "engine/pipeline/farm/workshop.h"

#include <fmt/core.h>

#include <array>

#include "engine/core/archive.h"
#include "engine/geometry/mesh_points.h"
#include "engine/io/movie.h"
#include "engine/meshing/tiles.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/keeping.h"
#include "engine/pipeline/meshers.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

struct StoredPicture : Picture {
  auto fields() { return std::tie(size, rgba); }
};

bool goesToCache(Work work) { return work <= Work::Mesh; }

}  // namespace

std::string_view nameOf(Work work) {
  constexpr std::array<std::string_view, 6> kNames{"simulate", "tile",   "mesh",
                                                   "export",   "render", "assemble"};
  return kNames.at(static_cast<size_t>(work));
}

Workshop::Workshop(Evaluator& evaluator, const CacheOptions& cache, std::vector<Variant> variants,
                   std::vector<double> frames, Observer observer)
    : evaluator_(evaluator),
      cache_(cache),
      receipts_(cache.folder),
      variants_(std::move(variants)),
      frames_(std::move(frames)),
      observer_(std::move(observer)) {}

const Delivery& Workshop::delivery(uint32_t variant, const std::string& node) {
  return deliveries_
      .try_emplace({variant, node}, evaluator_, variants_.at(variant), node, frames_, observer_)
      .first->second;
}

const Document& Workshop::documentOf(const Piece& piece) {
  const Document& whole = variants_.at(piece.variant).document;
  if (piece.work != Work::Tile) return whole;
  const auto [known, fresh] = tiled_.try_emplace({piece.variant, piece.node, piece.tile});
  if (fresh) {
    known->second =
        withTile(whole, evaluator_.registry(), piece.node, piece.tile.number, piece.tile.count);
  }
  return known->second;
}

/// Names what the piece is made from. It is kept, since a key can cost more than a cheap frame.
Key Workshop::contentsOf(const Piece& piece) {
  if (const auto known = contents_.find(piece); known != contents_.end()) return known->second;
  Progress({observer_.stop}).check();
  if (goesToCache(piece.work)) {
    return contents_[piece] =
               evaluator_.key({documentOf(piece), piece.frame, observer_}, piece.node);
  }
  const Delivery& output = delivery(piece.variant, piece.node);
  if (piece.work != Work::Assemble)
    return contents_[piece] = output.keyAt(evaluator_, observer_, piece.frame);
  Hasher hasher;
  for (const double frame : output.frames) {
    hasher.add(contentsOf(
        {output.isRender() ? Work::Render : Work::Export, piece.variant, piece.node, frame}));
  }
  return contents_[piece] = hasher.key();
}

Receipts::Subject Workshop::subjectOf(const Piece& piece) {
  const Delivery& output = delivery(piece.variant, piece.node);
  const bool isClip = piece.work == Work::Export && output.shape == Delivery::Shape::Clips;
  return {output.fileAt(piece.frame), isClip ? fmt::format("{}", piece.frame) : ""};
}

bool Workshop::isMovieFrame(const Piece& piece) {
  return piece.work == Work::Render &&
         delivery(piece.variant, piece.node).shape == Delivery::Shape::Movie;
}

Key Workshop::keyOf(const Piece& piece) {
  Hasher hasher;
  hasher.add(nameOf(piece.work)).add(contentsOf(piece));
  if (!goesToCache(piece.work) && !isMovieFrame(piece)) hasher.add(subjectOf(piece).file.native());
  return hasher.key();
}

bool Workshop::isDone(const Piece& piece) {
  if (piece.work == Work::Simulate) {
    return evaluator_.isBaked({documentOf(piece), piece.frame, observer_}, piece.node);
  }
  if (goesToCache(piece.work)) return cache_.contains(contentsOf(piece));
  if (isMovieFrame(piece)) return cache_.contains(keyOf(piece));
  return receipts_.hold(subjectOf(piece), contentsOf(piece));
}

bool Workshop::make(const Piece& piece) try {
  if (isDone(piece)) return false;
  const Request request{documentOf(piece), piece.frame, observer_};
  if (piece.work == Work::Mesh) {
    joinTiles(piece);
    bakeWithPreview(evaluator_, request, piece.node);
  } else if (goesToCache(piece.work)) {
    evaluator_.bake(request, piece.node);
  } else if (isMovieFrame(piece)) {
    movieFrame(piece);
  } else {
    const std::vector<fs::path> written = write(piece);
    receipts_.record(subjectOf(piece), contentsOf(piece), written);
    for (const fs::path& file : written) {
      if (onWritten) onWritten(piece.node, file);
    }
  }
  return true;
} catch (const Error& error) {
  throw error.atNode(piece.node);
}

/// Gives the evaluator what the mesher would make of its tiles, from those in the cache.
void Workshop::joinTiles(const Piece& piece) {
  const Request request{documentOf(piece), piece.frame, observer_};
  const int count = joinedTiles(request, evaluator_.registry(), piece.node);
  if (count == 1) return;
  const std::string mesher = *mesherOf(request.document, evaluator_.registry(), piece.node);
  if (evaluator_.isBaked(request, mesher)) return;
  evaluator_.remember(evaluator_.key(request, mesher), [&] {
    TileJoiner joiner;
    Mesh whole;
    for (int tile = 1; tile <= count; ++tile) {
      const Document& one = documentOf({Work::Tile, piece.variant, mesher, 0, {tile, count}});
      joiner.addTo(whole, *evaluator_.evaluate<Mesh>({one, piece.frame, observer_}, {mesher}));
    }
    return makeValue(std::move(whole));
  });
}

std::vector<fs::path> Workshop::write(const Piece& piece) {
  const Delivery& output = delivery(piece.variant, piece.node);
  const Request request{output.document, piece.frame, observer_};
  const fs::path file = output.fileAt(piece.frame);
  if (output.shape == Delivery::Shape::Pictures) {
    renderer().render(evaluator_, request, output.drawing, file);
    return {file};
  }
  if (output.shape == Delivery::Shape::Movie) {
    std::optional<MovieWriter> movie;
    for (const double frame : output.frames) {
      const Picture picture = movieFrame({Work::Render, piece.variant, piece.node, frame});
      if (!movie) movie.emplace(file, picture.size, output.document.fps);
      movie->add(picture.rgba);
    }
    movie->finish(Progress({observer_.stop}));
    return {file};
  }

  std::vector<fs::path> written;
  ExportOptions options = output.exporting;
  options.onWritten = [&](const fs::path& path) { written.push_back(path); };
  if (output.shape == Delivery::Shape::Clips) {
    options.onlyTopLayer = piece.work == Work::Assemble;
    if (!options.onlyTopLayer) options.onlyClips = std::vector{piece.frame};
  }
  const bool alone = output.shape == Delivery::Shape::Files;
  const std::span frames = alone ? std::span(&piece.frame, 1) : std::span(output.frames);
  if (!output.exported) {
    exportShot(evaluator_, request, frames, file, options);
  } else if (alone) {
    exportNode(evaluator_, request, *output.exported, file, options);
  } else {
    exportFrames(evaluator_, request, *output.exported, frames, file, options);
  }
  return written;
}

Picture Workshop::movieFrame(const Piece& piece) {
  const Key key = keyOf(piece);
  try {
    if (const auto bytes = cache_.load(key)) return fromBytes<StoredPicture>(*bytes);
  } catch (const Error& error) {
    observer_.progressFor(piece.node).warn(error.cause() + ", so it is rendered again");
  }
  const Delivery& output = delivery(piece.variant, piece.node);
  StoredPicture picture{
      renderer().picture(evaluator_, {output.document, piece.frame, observer_}, output.drawing)};
  cache_.store(key, {piece.node, "output.flipbook", piece.frame}, toBytes(picture));
  return {picture.size, std::move(picture.rgba)};
}

StillRenderer& Workshop::renderer() {
  if (!renderer_) renderer_ = std::make_unique<StillRenderer>();
  return *renderer_;
}

}  // namespace spindrift
