// What a node's result holds, for `info` and the editor's read-out.
#pragma once

#include "engine/graph/evaluator.h"
#include "engine/pipeline/describing/fact.h"

namespace spindrift {

/// Evaluates the node. Throws an Error or Cancelled. `brief` estimates what would be slow to
/// measure.
Description describeNode(Evaluator& evaluator, const Request& request, const Link& link,
                         bool brief = false);

/// For a node that is kept on disk: whether its entry is current, and if it is stale, why. It
/// computes nothing. It is empty for other nodes, and without a disk cache.
Description describeCache(Evaluator& evaluator, const Request& request, const Link& link);

}  // namespace spindrift
