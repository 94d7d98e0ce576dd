// A fault in a mesh's faces belongs to the first node whose mesh has it.
#include <fmt/core.h>

#include "engine/graph/wiring.h"
#include "engine/inspect/flaws.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/inspecting/diagnoses.h"
#include "engine/pipeline/meshers.h"

namespace spindrift {
namespace {

std::vector<Flaw> flawsAt(Evaluator& evaluator, const Request& request, const Link& link) {
  const auto mesh = evaluator.evaluate<Mesh>(request, link);
  if (!mesherOf(request.document, evaluator.registry(), link.node)) return findTopologyFlaws(*mesh);
  return findTopologyFlaws(*mesh, meshSettingsOf(evaluator, request, link.node));
}

bool shows(const std::vector<Flaw>& flaws, Symptom symptom) {
  return std::ranges::count(flaws, symptom, &Flaw::symptom) > 0;
}

std::string firstWith(Evaluator& evaluator, const Request& request, const Link& link,
                      Symptom symptom) {
  const Node& node = request.document.at(link.node);
  for (const InputSpec& input : evaluator.registry().at(node.type).inputs) {
    if (input.kind != kKindOf<Mesh>) continue;
    for (const Link& wire : liveWires(request.document, evaluator.registry(), node, input.name)) {
      if (shows(flawsAt(evaluator, request, wire), symptom)) {
        return firstWith(evaluator, request, wire, symptom);
      }
    }
  }
  return link.node;
}

}  // namespace

std::vector<Finding> diagnoseFaces(Evaluator& evaluator, const Request& request, const Link& link,
                                   const InspectOptions& options) {
  const Registry& registry = evaluator.registry();
  const std::vector<Flaw> flaws = flawsAt(evaluator, request, link);
  std::vector<Finding> findings;
  for (const Flaw& flaw : flaws) {
    const std::string node = firstWith(evaluator, request, link, flaw.symptom);
    const NodeType& type = registry.at(request.document.at(node).type);
    const auto has = [&](std::string_view param) {
      return std::ranges::count(type.params, param, &ParamSpec::name) > 0;
    };
    const bool open = flaw.symptom == Symptom::OpenEdges;
    Finding& finding = findings.emplace_back(findingOf(flaw, node, request.frame));
    if (!has("repair")) {
      // A ground or a sail is made open.
      if (open && type.inputs.empty()) finding.severity = Severity::Note;
      blame(finding, flaw, node, has("scale") ? "scale" : has("passes") ? "passes" : "", "");
      continue;
    }
    const std::string param = open ? "fill_holes" : "repair",
                      other = open ? "repair" : "fill_holes";
    blame(finding, flaw, node, param,
          open ? "Close its holes, unless it is meant to be open." : "Repair it.");
    if (!options.tryFixes) continue;
    for (const std::string& added : {param, other}) {
      finding.fix.push_back(fmt::format("{}.{}=true", node, added));
      const Document fixed = withFix(request.document, registry, finding);
      const std::vector<Flaw> left =
          flawsAt(evaluator, {fixed, request.frame, request.observer}, link);
      const auto isBad = [&](const Flaw& now) {
        return now.symptom == flaw.symptom || !shows(flaws, now.symptom);
      };
      if (std::ranges::none_of(left, isBad)) break;
      if (added == other) finding.fix.clear();
    }
  }
  return findings;
}

}  // namespace spindrift
