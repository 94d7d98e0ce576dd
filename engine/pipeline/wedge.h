// One parameter at several values, side by side.
#pragma once

#include "engine/pipeline/staging.h"
#include "engine/render/renderer.h"

namespace spindrift {

struct Wedge {
  std::string param;                ///< node.param
  std::vector<std::string> values;  ///< as --set takes them

  bool operator==(const Wedge&) const = default;
};

inline constexpr size_t kMostWedgeValues = 36;

/// From `node.param=0,0.5,1`, or `node.param=0:1:5` for five even steps. Values that have commas of
/// their own are in brackets, or have semicolons between them. Throws an Error.
Wedge parseWedge(std::string_view text);

/// The document for each value. Throws an Error if the parameter does not take one of them.
std::vector<Document> wedgeDocuments(const Document& document, const Registry& registry,
                                     const Wedge& wedge);

struct WedgePanel {
  std::string label;
  Stage stage;
};

std::vector<std::string> wedgeLabels(const Wedge& wedge);

/// The preview of each value.
std::vector<WedgePanel> buildWedge(Evaluator& evaluator, const Request& request,
                                   const Wedge& wedge);

/// Lays labelled pictures out in rows, on one of `size` pixels. `draw` gives each, at the size that
/// it is told.
Picture contactSheet(const std::vector<std::string>& labels, const Vec2i& size,
                     const std::function<Picture(size_t index, const Vec2i& size)>& draw);

/// A panel that is narrower than the camera's picture shows the middle of it.
Camera panelCamera(Camera camera, const Vec2i& panel);

/// A contact sheet of the camera's size.
Picture drawWedge(Renderer& renderer, const std::vector<WedgePanel>& panels, const Camera& camera,
                  DrawOptions options, const Progress& progress);

}  // namespace spindrift
