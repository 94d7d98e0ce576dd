// The smallest pieces of a scene's work: whether each is done, and doing it. Baking, the local
// runner and Slurm all come here, which is why they give the same bytes.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "engine/graph/disk_cache.h"
#include "engine/pipeline/farm/delivery.h"
#include "engine/pipeline/farm/receipts.h"

namespace spindrift {

/// In the order in which they can depend on one another.
enum class Work : uint32_t {
  Simulate,  ///< a state, into the cache
  Tile,      ///< one tile of a water mesh, into the cache
  Mesh,      ///< a whole mesh and its preview, into the cache, joined from tiles if it has any
  Export,    ///< a frame's file, or its USD clip
  Render,    ///< a picture; a movie's goes into the cache
  Assemble,  ///< what holds every frame: a movie, a USD layer, a table of transforms
};

std::string_view nameOf(Work work);

struct TileShare {
  int number = 0, count = 0;  ///< from 1; both are 0 for no tile

  auto operator<=>(const TileShare&) const = default;
};

struct Piece {
  Work work;
  uint32_t variant;
  std::string node;
  double frame;
  TileShare tile;

  auto operator<=>(const Piece&) const = default;
};

class Workshop {
 public:
  /// The evaluator must use the cache, and outlive this. `frames` are as a Delivery's `only`.
  Workshop(Evaluator& evaluator, const CacheOptions& cache, std::vector<Variant> variants,
           std::vector<double> frames, Observer observer);

  Evaluator& evaluator() const { return evaluator_; }
  const std::vector<Variant>& variants() const { return variants_; }
  const std::vector<double>& frames() const { return frames_; }

  void warn(const std::string& node, const std::string& message) const {
    observer_.progressFor(node).warn(message);
  }
  const Delivery& delivery(uint32_t variant, const std::string& node);

  /// Pieces with equal keys are the same work.
  Key keyOf(const Piece& piece);
  bool isDone(const Piece& piece);

  /// Does it unless it is done, and says whether it did. Whatever it needs that is not in the cache
  /// is computed on the way. Rendering takes an OpenGL context, which stays on this thread.
  bool make(const Piece& piece);

  std::function<void(const std::string& node, const std::filesystem::path&)> onWritten;

 private:
  const Document& documentOf(const Piece& piece);
  Key contentsOf(const Piece& piece);
  Receipts::Subject subjectOf(const Piece& piece);
  bool isMovieFrame(const Piece& piece);
  void joinTiles(const Piece& piece);
  std::vector<std::filesystem::path> write(const Piece& piece);
  Picture movieFrame(const Piece& piece);
  StillRenderer& renderer();

  Evaluator& evaluator_;
  DiskCache cache_;
  Receipts receipts_;
  std::vector<Variant> variants_;
  std::vector<double> frames_;
  Observer observer_;
  std::map<std::pair<uint32_t, std::string>, Delivery> deliveries_;
  std::map<std::tuple<uint32_t, std::string, TileShare>, Document> tiled_;
  std::map<Piece, Key> contents_;
  std::unique_ptr<StillRenderer> renderer_;
};

}  // namespace spindrift
