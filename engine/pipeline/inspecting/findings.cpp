#include "engine/pipeline/inspecting/findings.h"

#include <fmt/core.h>

#include <map>

#include "engine/graph/scene_file.h"
#include "engine/graph/wiring.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/inspecting/diagnoses.h"
#include "engine/pipeline/staging.h"

namespace spindrift {
namespace {

bool isWorse(const Finding& a, const Finding& b) {
  return std::pair(a.severity, -a.weight) < std::pair(b.severity, -b.weight);
}

}  // namespace

Finding findingOf(const Flaw& flaw, const std::string& source, double frame) {
  return {.kind = flaw.kind(),
          .severity = flaw.severity,
          .frame = frame,
          .position = flaw.position,
          .bounds = flaw.bounds,
          .places = flaw.places,
          .node = source,
          .source = source,
          .weight = flaw.weight,
          .frames = {frame}};
}

void blame(Finding& finding, const Flaw& flaw, const std::string& node, const std::string& param,
           const std::string& advice) {
  finding.node = node;
  finding.param = param;
  finding.message =
      fmt::format("In '{}', {}.{}{}", finding.source, flaw.text, advice.empty() ? "" : " ", advice);
}

std::vector<Finding> inspectNode(Evaluator& evaluator, const Request& request, const Link& link,
                                 const InspectOptions& options) {
  const Registry& registry = evaluator.registry();
  const Link source = sourceOf(request.document, registry, link);
  std::vector<ShownSource> parts{{source, kindOf(request.document, registry, source)}};
  if (parts.front().kind == kKindOf<MergedShot>) {
    Document shown = request.document;
    shown.display = source.node;
    parts = shownSources(shown, registry);
  } else if (parts.front().kind != kKindOf<Mesh> &&
             !registry.suits(parts.front().kind, kKindOf<Surface>)) {
    throw Error(
        fmt::format(
            "its result is of the kind {}, and only meshes, surfaces and oceans can be inspected",
            parts.front().kind))
        .atNode(source.node);
  }
  std::vector<Finding> findings;
  const auto add = [&](const std::vector<Finding>& more) {
    findings.insert(findings.end(), more.begin(), more.end());
  };
  for (const auto& [part, kind] : parts) {
    const bool isMesh = kind == kKindOf<Mesh>;
    if (isMesh ? mesherOf(request.document, registry, part.node).has_value()
               : registry.suits(kind, kKindOf<Surface>)) {
      add(diagnoseWater(evaluator, request, part, options));
    }
    // An error in the water leaves no mesh to look at.
    const bool failed = std::ranges::any_of(findings, [](const Finding& finding) {
      return finding.kind == FlawKind::BadField && finding.severity == Severity::Error;
    });
    if (isMesh && !failed) add(diagnoseFaces(evaluator, request, part, options));
  }
  std::ranges::stable_sort(findings, isWorse);
  return findings;
}

std::vector<Finding> inspectFrames(Evaluator& evaluator, const Request& request, const Link& link,
                                   std::span<const double> frames, const InspectOptions& options,
                                   const std::function<void(size_t)>& onFrame) {
  const auto inspectAt = [&](double frame, bool tryFixes) {
    return inspectNode(evaluator, {request.document, frame, request.observer}, link, {tryFixes});
  };
  if (frames.size() == 1) {
    if (onFrame) onFrame(0);
    return inspectAt(frames.front(), options.tryFixes);
  }
  std::vector<Finding> findings;
  for (size_t i = 0; i < frames.size(); ++i) {
    if (onFrame) onFrame(i);
    for (Finding& found : inspectAt(frames[i], false)) {
      const auto known = std::ranges::find_if(findings, [&](const Finding& other) {
        return std::tie(other.kind, other.node, other.param) ==
               std::tie(found.kind, found.node, found.param);
      });
      if (known == findings.end()) {
        findings.push_back(std::move(found));
        continue;
      }
      if (known->frames.back() != found.frame) known->frames.push_back(found.frame);
      found.frames = known->frames;
      if (isWorse(found, *known)) *known = std::move(found);
    }
  }
  std::map<double, std::vector<Finding>> tried;
  for (Finding& finding : findings) {
    if (!options.tryFixes || finding.severity == Severity::Note) continue;
    if (!tried.contains(finding.frame)) tried[finding.frame] = inspectAt(finding.frame, true);
    for (const Finding& same : tried[finding.frame]) {
      if (same.kind != finding.kind || same.position != finding.position) continue;
      std::vector<double> seenOn = std::move(finding.frames);
      finding = same;
      finding.frames = std::move(seenOn);
    }
  }
  std::ranges::stable_sort(findings, isWorse);
  return findings;
}

Document withFix(Document document, const Registry& registry, const Finding& finding) {
  for (const std::string& assignment : finding.fix) {
    document = applyAssignment(std::move(document), registry, assignment);
  }
  return document;
}

}  // namespace spindrift
