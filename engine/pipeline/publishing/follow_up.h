// What a publish can set off, as on Moana: a work area for effects, and a first pass at the shot.
#pragma once

#include "engine/graph/evaluator.h"
#include "engine/graph/publishes.h"

namespace spindrift {

struct FollowUp {
  bool autoSim = false, cache = false, previews = false, flipbook = false;

  bool any() const { return autoSim || cache || previews || flipbook; }
};

/// From a list such as `autosim,cache,previews,flipbook`, or `all`. Throws an Error.
FollowUp parseFollowUp(std::string_view text);

struct WorkArea {
  Document document;                 ///< as it is saved, at `document.file`
  std::vector<std::string> targets;  ///< the nodes to submit
};

/// Saves `fx/v003/fx.spin` in the publish: a scene that references the version, with the nodes that
/// the follow-up needs. Where the layout has no boat to simulate, it warns and goes on.
WorkArea makeWorkArea(Evaluator& evaluator, const Published& published, const FollowUp& followUp,
                      const Observer& observer);

}  // namespace spindrift
