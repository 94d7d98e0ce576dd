// The files that an output node stands for: what they are called, what they are made from, and how
// they are written.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/pipeline/export.h"
#include "engine/pipeline/farm/variants.h"
#include "engine/pipeline/still.h"

namespace spindrift {

struct Delivery {
  enum class Shape {
    Files,     ///< an export, with a file for each frame
    OneFile,   ///< an export that holds all its frames
    Clips,     ///< USD: a clip for each frame, under one layer
    Pictures,  ///< a render, with a file for each frame
    Movie,
  };

  /// `only` narrows the node's own frames, or where it has none, replaces the scene's. Throws an
  /// Error that names the node and the parameter.
  Delivery(Evaluator& evaluator, const Variant& variant, const std::string& output,
           std::span<const double> only, const Observer& observer);

  std::string node;
  Shape shape = Shape::Files;
  std::vector<double> frames;
  Document document;  ///< displaying what a flipbook draws
  std::vector<std::string> sources;
  std::optional<Link> exported;  ///< nothing for a whole shot
  ExportOptions exporting;
  StillOptions drawing;

  bool isRender() const { return shape == Shape::Pictures || shape == Shape::Movie; }
  std::filesystem::path fileAt(double frame) const;

  /// Throws an Error if writing is sure to fail, or would change a published version.
  void requireWritable() const;

  /// Names what one frame is made from.
  Key keyAt(Evaluator& evaluator, const Observer& observer, double frame) const;

  /// How many tiles an export writes one at a time; 0 if it needs the whole mesh.
  int streamedTiles(const Registry& registry, double frame) const;

  /// Whether the water meshes among its sources are made in full.
  bool needsMeshes() const;

 private:
  void readExport(const Registry& registry);
  void readFlipbook(Evaluator& evaluator, const Observer& observer);
  void addSurroundings(const Registry& registry);

  std::string pattern_;
  std::filesystem::path folder_;
  std::vector<std::string> surroundings_;  ///< looks and cameras, which count with no wire
  Key settings_;
};

}  // namespace spindrift
