// Provenance names the node, the measurement names the parameter, and a crop proves the fix.
#include <map>
#include <set>

#include "engine/graph/edits.h"
#include "engine/graph/scene_json.h"
#include "engine/pipeline/inspecting/diagnoses.h"
#include "engine/pipeline/inspecting/remedy.h"

namespace spindrift {
namespace {

/// Of the flaws that share a cause, a fix is tried on this many.
constexpr size_t kMostTried = 4;

/// Flaws that the same parameter is the likeliest cause of, worst first.
struct Cause {
  std::vector<const Flaw*> flaws;
  Remedies remedies;
};

using Mark = std::pair<FlawKind, int>;

std::set<Mark> warningsIn(const Examination& examination) {
  std::set<Mark> marks;
  for (const Flaw& flaw : examination.flaws) {
    if (flaw.severity != Severity::Note) marks.emplace(flaw.kind(), flaw.slot);
  }
  return marks;
}

/// Meshes a little round one flaw, with one change after another.
class Trial {
 public:
  Trial(Evaluator& evaluator, const Request& request, const Link& link, const Examination& whole,
        const Flaw& flaw)
      : evaluator_(evaluator), request_(request), link_(link), crop_(flaw.bounds) {
    others_ = warningsIn(examine(evaluator, request, link, crop_, whole.mesh.get()));
    // A crop that does not show the flaw would pass any fix.
    if (std::ranges::count(others_, flaw.slot, &Mark::second) == 0) {
      crop_.reset();
      others_ = warningsIn(whole);
    }
    const auto isSmall = [](FlawKind kind) {
      return kind == FlawKind::Undersampled || kind == FlawKind::ThinSheet ||
             kind == FlawKind::Debris;
    };
    std::erase_if(others_, [&](const Mark& mark) {
      return mark.second == flaw.slot &&
             (mark.first == flaw.kind() || (isSmall(mark.first) && isSmall(flaw.kind())));
    });
  }

  /// Whether the flaw is gone, and no other has come.
  bool passes(const Document& document) const try {
    return std::ranges::includes(others_, warningsUnder(document));
  } catch (const Error&) {
    return false;
  }

 private:
  std::set<Mark> warningsUnder(const Document& document) const {
    return warningsIn(
        examine(evaluator_, {document, request_.frame, {request_.observer.stop}}, link_, crop_));
  }

  Evaluator& evaluator_;
  const Request& request_;
  const Link& link_;
  std::optional<Box3d> crop_;
  std::set<Mark> others_;
};

std::vector<std::string> assignmentsOf(const Remedy& remedy) {
  const auto text = [](const Remedy& one) {
    return one.node + '.' + one.param + '=' + paramToJson(*one.setting);
  };
  std::vector<std::string> assignments{text(remedy)};
  std::ranges::transform(remedy.with, std::back_inserter(assignments), text);
  return assignments;
}

const Remedy* provenRemedy(Evaluator& evaluator, const Request& request, const Link& link,
                           const Examination& whole, const Cause& cause) {
  std::vector<Trial> trials;
  trials.reserve(kMostTried);
  for (const Remedy& remedy : cause.remedies) {
    if (!remedy.setting) continue;
    const Document document =
        withFix(request.document, evaluator.registry(), {.fix = assignmentsOf(remedy)});
    size_t passed = 0;
    for (; passed < std::min(kMostTried, cause.flaws.size()); ++passed) {
      if (passed == trials.size())
        trials.emplace_back(evaluator, request, link, whole, *cause.flaws[passed]);
      if (!trials[passed].passes(document)) break;
    }
    if (passed == std::min(kMostTried, cause.flaws.size())) return &remedy;
  }
  return nullptr;
}

/// A volume that is refused for values that are not finite is inspected with them filled in.
Examination examineRepairing(Evaluator& evaluator, const Request& request, const Link& link,
                             Document& document, std::set<std::string>& repaired) {
  for (std::optional<Error> first;;) {
    try {
      return examine(evaluator, {document, request.frame, request.observer}, link);
    } catch (const Error& error) {
      const Node* node = document.find(error.node());
      if (first && repaired.contains(error.node())) throw Error(*first);
      if (!node || node->type != "file.volume" || !repaired.insert(error.node()).second) throw;
      document = setParam(document, evaluator.registry(), error.node(), "repair", {true});
      first = error;
    }
  }
}

/// What only looks like a flaw, given the node that made it.
bool isMeant(const Case& given) {
  const std::string& source = given.nodeAt(given.flaw.slot);
  const auto is = [&](const std::string& node, std::string_view type) {
    return given.request.document.at(node).type == type;
  };
  if (source.empty()) return false;
  // A tank's water ends at its walls, and a splash is made of drops.
  if (given.flaw.symptom == Symptom::CutFlat) return is(source, "liquid.tank");
  return given.flaw.symptom == Symptom::Speck && is(source, "particles.surface") &&
         std::ranges::any_of(given.upstreamOf(source),
                             [&](const std::string& node) { return is(node, "liquid.splash"); });
}

}  // namespace

std::vector<Finding> diagnoseWater(Evaluator& evaluator, const Request& given, const Link& link,
                                   const InspectOptions& options) {
  Document document = given.document;
  std::set<std::string> repaired;
  Examination examination = examineRepairing(evaluator, given, link, document, repaired);
  const Request request{document, given.frame, given.observer};
  for (Flaw& flaw : examination.flaws) {
    if (flaw.symptom == Symptom::NotFinite && repaired.contains(examination.nodes[flaw.slot])) {
      flaw.severity = Severity::Error;
    }
  }
  std::ranges::stable_sort(examination.flaws, {},
                           [](const Flaw& flaw) { return std::pair(flaw.severity, -flaw.weight); });

  std::map<std::tuple<FlawKind, std::string, std::string>, Cause> causes;
  for (const Flaw& flaw : examination.flaws) {
    const Case suspected{evaluator, request, examination, flaw};
    if (isMeant(suspected)) continue;
    const Remedies remedies = remediesFor(suspected);
    Cause& cause = causes[{flaw.kind(), remedies.front().node, remedies.front().param}];
    if (!cause.flaws.empty() && flaw.severity == Severity::Note) continue;
    cause.flaws.push_back(&flaw);
    if (cause.flaws.size() > kMostTried) continue;
    cause.remedies.insert(cause.remedies.end(), remedies.begin(), remedies.end());
  }

  std::vector<Finding> findings;
  for (const auto& [key, cause] : causes) {
    const Flaw& worst = *cause.flaws.front();
    Finding finding = findingOf(worst, examination.nodes[worst.slot], request.frame);
    for (const Flaw* flaw : std::span(cause.flaws).subspan(1)) finding.places += flaw->places;

    const Remedy* proven = nullptr;
    if (options.tryFixes && worst.severity != Severity::Note) {
      // Having been examined at all proves the repair.
      proven = worst.symptom == Symptom::NotFinite
                   ? &cause.remedies.front()
                   : provenRemedy(evaluator, request, link, examination, cause);
    }
    const Remedy& remedy = proven ? *proven : cause.remedies.front();
    const bool mended = worst.symptom == Symptom::NotFinite && worst.severity == Severity::Note;
    blame(finding, worst, remedy.node, remedy.param,
          mended ? "They have been filled from their neighbours." : remedy.advice);
    if (proven) finding.fix = assignmentsOf(remedy);
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace spindrift
