#include "ui/state/inspection.h"

#include "engine/graph/cache_status.h"
#include "engine/nodes/kinds.h"
#include "engine/pipeline/baking.h"
#include "engine/pipeline/describing/describe_node.h"
#include "engine/pipeline/simulating.h"
#include "engine/pipeline/staging.h"
#include "ui/state/shown_part.h"
#include "ui/state/simulator.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

// Both wait, so that the picture gets the processor first.
constexpr int kInspectMilliseconds = 120;
constexpr int kSurveyMilliseconds = 400;
/// The cache bar is not many more pixels wide than this.
constexpr double kMostCacheSamples = 480;

bool isSlow(Document document, const Registry& registry, const std::string& node) {
  document.display = node;
  return hasFinalStage(document, registry);
}

std::vector<CacheState> cachedFrames(Evaluator& evaluator, const Document& document,
                                     const std::stop_token& stop) {
  const double length = document.frames[1] - document.frames[0] + 1;
  std::vector<CacheState> cached(static_cast<size_t>(std::clamp(length, 1.0, kMostCacheSamples)));
  try {
    // Beside a liquid, a boat or a wake catches up too quickly to be worth a gap in the bar.
    std::vector<std::string> awaited =
        slowSimulations(document, evaluator.registry(), shownNodes(document));
    if (awaited.empty()) awaited = awaitedOnDisk(document, evaluator.registry());
    if (awaited.empty()) awaited = shownNodes(document);
    std::vector<double> missing;
    std::vector<CacheState*> gaps;
    for (size_t i = 0; i < cached.size() && !awaited.empty() && !stop.stop_requested(); ++i) {
      const Request request{document, document.frames[0] + std::floor(i * length / cached.size())};
      Cached least = Cached::InMemory;
      for (const std::string& node : awaited) {
        least = std::min(least, evaluator.whereCached(request, node));
      }
      if (least == Cached::OnDisk) cached[i] = CacheState::Disk;
      if (least == Cached::InMemory) cached[i] = CacheState::Memory;
      if (least == Cached::No) missing.push_back(request.frame), gaps.push_back(&cached[i]);
    }
    for (const std::string& node : awaited) {
      const auto statuses = evaluator.cacheStatus({document, 0, {stop}}, node, missing);
      for (size_t i = 0; i < gaps.size(); ++i) {
        if (statuses[i].state == CacheStatus::Stale) *gaps[i] = CacheState::Stale;
      }
    }
  } catch (const Error&) {
    cached.assign(cached.size(), CacheState::Missing);  // The viewer reports the error.
  }
  return cached;
}

}  // namespace

Inspection::Inspection(Workspace& workspace) : workspace_(workspace) {
  inspectTimer_.setSingleShot(true);
  surveyTimer_.setSingleShot(true);
  connect(&inspectTimer_, &QTimer::timeout, this, &Inspection::inspect);
  connect(&surveyTimer_, &QTimer::timeout, this, &Inspection::survey);
  const auto surveySoon = [this] {
    if (!surveyTimer_.isActive()) surveyTimer_.start(kSurveyMilliseconds);
  };

  const OpenScene* scene = &workspace.scene;
  connect(scene, &OpenScene::replaced, this, [this] { cache_.clear(); });
  connect(scene, &OpenScene::resultsChanged, this, &Inspection::invalidate);
  connect(scene, &OpenScene::resultsChanged, this, surveySoon);
  for (const auto signal : {&OpenScene::selectionChanged, &OpenScene::changed}) {
    connect(scene, signal, this, [this, scene] {
      if (scene->currentResult() != inspected_.node) invalidate();
    });
  }
  connect(&workspace.playhead, &Playhead::playingChanged, this, &Inspection::invalidate);
  connect(&workspace.playhead, &Playhead::frameChanged, this, [this] {
    if (!workspace_.playhead.playing()) invalidate();
  });
  connect(&workspace.viewer, &Viewer::stagedChanged, this, surveySoon);
  connect(workspace.simulator.get(), &Simulator::changed, this, surveySoon);
  connect(&workspace.viewer, &Viewer::kept, this, surveySoon);
  connect(&workspace.viewer, &Viewer::stateChanged, this, [this] {
    if (wanted_) inspectTimer_.start(kInspectMilliseconds);
  });
  connect(&workspace.activity, &Activity::stopRequested, this, [this] {
    inspectTimer_.stop();
    inspector_.cancel();
  });
}

void Inspection::invalidate() {
  inspector_.cancel();
  ++serial_;
  wanted_ = true;
  if (!inspectTimer_.isActive()) inspectTimer_.start(kInspectMilliseconds);
  if (inspected_.node == workspace_.scene.currentResult()) return;
  inspected_ = {workspace_.scene.currentResult()};
  Q_EMIT inspectedChanged();
}

void Inspection::inspect() {
  const OpenScene& scene = workspace_.scene;
  const std::string node = scene.currentResult();
  const Viewer& viewer = workspace_.viewer;
  const bool failed = viewer.state() == Viewer::State::Failed;
  const bool playing = workspace_.playhead.playing();
  // A slow node waits its turn: the viewer may be about to compute the very same thing.
  // With a crop, nobody wants to wait for the whole.
  const bool atRest = !playing && !scene.inGesture() && (viewer.idle() || failed) && !viewer.crop();
  if (node.empty() || (viewer.stale() && !failed) ||
      (!atRest && isSlow(scene.document(), scene.registry(), node))) {
    workspace_.activity.report(Activity::Source::Inspection, {});
    inspected_ = {node};
    Q_EMIT inspectedChanged();
    if (!node.empty() && !playing && !viewer.stale() && !viewer.crop())
      inspectTimer_.start(kInspectMilliseconds);
    return;
  }
  wanted_ = false;
  inspector_.submit([this, document = scene.document(), frame = workspace_.playhead.frame(), node,
                     serial = serial_](const std::stop_token& stop) {
    Inspected result{node};
    const auto problems = workspace_.activity.watch(stop, [&](const Observer& observer) {
      const Request request{document, frame, observer};
      result.outputs = workspace_.evaluator->evaluate(request, node);
      const bool isMesh =
          firstKind(document, workspace_.evaluator->registry(), node) == kKindOf<Mesh>;
      for (const Fact& fact : describeNode(*workspace_.evaluator, request, {node, ""}, true)) {
        // A wrong unit or up axis shows at once in a size. Lists are too long for a line.
        if (const auto* box = std::get_if<Box3d>(&fact.value); box && isMesh) {
          const Vec3d size = box->size();
          const auto text = [](double side) { return Fact{.value = side}.text(); };
          result.facts.emplace_back(
              "Size", text(size.x) + " × " + text(size.y) + " × " + text(size.z) + " m");
        }
        if (std::holds_alternative<double>(fact.value) ||
            std::holds_alternative<int64_t>(fact.value) ||
            (std::holds_alternative<std::string>(fact.value) && fact.key != "kind")) {
          result.facts.emplace_back(fact.label, fact.text());
        }
      }
    });
    post(this, [this, serial, result, problems] {
      if (serial != serial_) return;
      inspected_ = result;
      workspace_.activity.report(Activity::Source::Inspection, problems);
      Q_EMIT inspectedChanged();
    });
  });
}

void Inspection::survey() {
  if (workspace_.viewer.state() == Viewer::State::Paused) return;
  surveyor_.submit([this, document = workspace_.scene.document(),
                    frame = workspace_.playhead.frame()](const std::stop_token& stop) {
    Evaluator& evaluator = *workspace_.evaluator;
    // Making a key checks parameters, wires and files, and computes nothing.
    std::vector<Problem> problems;
    for (const std::string& node : terminalNodes(document)) {
      const auto found = workspace_.activity.watch(stop, [&](const Observer& observer) {
        evaluator.key({document, frame, observer}, node);
      });
      problems.insert(problems.end(), found.begin(), found.end());
    }
    post(this, [this, problems, cached = cachedFrames(evaluator, document, stop)] {
      workspace_.activity.report(Activity::Source::Survey, problems);
      acceptCache(cached);
    });
  });
}

void Inspection::acceptCache(const std::vector<CacheState>& cached) {
  const std::vector<CacheState> before = cache_;
  if (cache_.size() != cached.size()) cache_.assign(cached.size(), CacheState::Missing);
  for (size_t i = 0; i < cached.size(); ++i) {
    if (cached[i] != CacheState::Missing) {
      cache_[i] = cached[i];
    } else if (cache_[i] != CacheState::Missing) {
      cache_[i] = CacheState::Stale;
    }
  }
  if (cache_ != before) Q_EMIT cacheChanged();
}

}  // namespace spindrift
