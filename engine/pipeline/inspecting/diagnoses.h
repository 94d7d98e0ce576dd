// The two inspections behind inspectNode(). Neither puts its findings in order.
#pragma once

#include "engine/pipeline/inspecting/findings.h"

namespace spindrift {

/// For an ocean, a surface or the mesh of one.
std::vector<Finding> diagnoseWater(Evaluator& evaluator, const Request& given, const Link& link,
                                   const InspectOptions& options);

/// For how any mesh's faces join.
std::vector<Finding> diagnoseFaces(Evaluator& evaluator, const Request& request, const Link& link,
                                   const InspectOptions& options);

/// A flaw as a finding that blames the node that made it.
Finding findingOf(const Flaw& flaw, const std::string& source, double frame);

/// Moves the blame, and words the message.
void blame(Finding& finding, const Flaw& flaw, const std::string& node, const std::string& param,
           const std::string& advice);

}  // namespace spindrift
