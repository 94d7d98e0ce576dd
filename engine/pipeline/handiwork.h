// The part of the water that some nodes made.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/core/progress.h"
#include "engine/graph/document.h"
#include "engine/graph/registry.h"
#include "engine/render/diagram/diagram.h"
#include "engine/render/stage.h"

namespace spindrift {

/// As DrawOptions::glow takes it. An operator has made whatever its operands did, and a blend its
/// blend zones. There is none if the nodes made all the water, since that would tell nothing.
std::vector<Coat> handiworkOf(std::span<const std::string> nodes, const Stage& stage,
                              const Document& document, const Registry& registry,
                              const Progress& progress = {});

}  // namespace spindrift
