// Which of several nodes are the furthest downstream.
#pragma once

#include <string>
#include <vector>

#include "engine/graph/document.h"

namespace spindrift {

/// Those on which no other of them depends, in the same order.
std::vector<std::string> lastOf(const Document& document, const std::vector<std::string>& nodes);

}  // namespace spindrift
