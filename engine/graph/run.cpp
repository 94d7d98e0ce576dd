#include "engine/graph/run.h"

#include <algorithm>
#include <mutex>

#include "engine/core/archive.h"
#include "engine/graph/playback.h"
#include "engine/graph/scripted.h"
#include "engine/graph/wiring.h"

namespace spindrift {

Evaluator::Run::Run(const Registry& registry, State& state, const Request& request, double asked)
    : registry_(registry),
      state_(state),
      request_(request),
      document_(request.document),
      asked_(asked),
      settings_(document_, asked, state.files, state.store),
      keys_(document_, registry, settings_, state.chains, Progress({request.observer.stop})) {}

Link Evaluator::Run::source(const Link& link) const { return sourceOf(document_, registry_, link); }

const Result& Evaluator::Run::result(const std::string& node) {
  const Key name = key(node);
  const NodeType& type = registry_.at(document_.at(node).type);
  std::shared_ptr<const Result>& held = held_[name];
  ResultStore& store = state_.store;
  const Progress notices = request_.observer.progressFor(node);
  const bool first = !held;
  if (!held) held = store.find(name, registry_.codecsFor(type), notices);
  if (!held) {
    held = type.fold ? play(node) : compute(node);
    ensure(std::ranges::equal(held->outputs, type.outputs, {}, &Value::kind, &OutputSpec::kind),
           "a node gives the outputs that it declares");
    store.memory.insert(name, held);
  }
  if (first && type.slow && request_.keep != Keep::Nothing && store.disk &&
      !store.disk->contains(name)) {
    store.saveSoon(name, held, registry_.codecsFor(type), label(node, request_.frame), notices);
  }
  repeatWarnings(node);
  return *held;
}

Value Evaluator::Run::value(const Link& link, std::string_view kind) {
  const size_t output = requireOutput(document_, registry_, link, kind);
  return registry_.convert(result(link.node).outputs[output], kind);
}

Value Evaluator::Run::state(const std::string& node) {
  key(node);  // It checks the settings.
  return Simulation(*this, node).advance()->outputs.front();
}

Key Evaluator::Run::storedKey(const std::string& node) {
  const Key name = key(node);
  const Node& settings = document_.at(node);
  return registry_.at(settings.type).fold && !isLocked(settings)
             ? Simulation(*this, node).stateKey()
             : name;
}

bool Evaluator::Run::isOnDisk(const std::string& node) {
  const Key name = storedKey(node);
  return isLocked(document_.at(node)) || (state_.store.disk && state_.store.disk->contains(name));
}

Cached Evaluator::Run::whereCached(const std::string& node) {
  if (state_.store.memory.contains(storedKey(node))) return Cached::InMemory;
  return isOnDisk(node) ? Cached::OnDisk : Cached::No;
}

bool Evaluator::Run::bake(const std::string& node) try {
  const Key name = key(node);
  const NodeType& type = registry_.at(document_.at(node).type);
  ResultStore& store = state_.store;
  if (!store.disk) throw Error("there is no disk cache to bake into");
  if (type.fold) return !isLocked(document_.at(node)) && Simulation(*this, node).bake();
  const std::vector<Codec> codecs = registry_.codecsFor(type);
  if (codecs.empty()) {
    throw Error(type.name + " is not kept on disk: bake the mesh or simulation that it feeds");
  }
  const Progress notices = request_.observer.progressFor(node);
  store.finishSaving(notices);
  if (store.load(name, codecs, notices)) {
    store.disk->markBaked(name);
    return false;
  }
  Request plain{document_, request_.frame, request_.observer};
  if (request_.keep == Keep::Previews) plain.observer.onWarning = nullptr;
  store.save(name, Run(registry_, state_, plain, asked_).result(node), codecs,
             label(node, request_.frame));
  return true;
} catch (const Error& error) {
  throw error.atNode(node);
}

DiskCache::Label Evaluator::Run::label(const std::string& node, double frame) {
  const bool preview = request_.keep == Keep::Previews;
  return {.node = node,
          .type = document_.at(node).type,
          .frame = frame,
          .preview = preview,
          .stamp = preview ? "" : toBytes(stamp(node, frame))};
}

std::shared_ptr<const Result> Evaluator::Run::compute(const std::string& name) {
  const Node& node = document_.at(name);
  const NodeType& type = typeOf(document_, registry_, node);
  Arguments arguments = settings_.resolveAll(type, node, request_.frame);
  for (size_t i = 0; i < type.inputs.size(); ++i)
    arguments.inputs[i] = gather(node, type.inputs[i]);

  auto result = std::make_shared<Result>();
  watch(name, result->warnings, [&](const Progress& progress) {
    const bool timed = keys_.usesTime(type, node, request_.frame);
    const auto time = timed ? std::optional(request_.time()) : std::nullopt;
    try {
      result->outputs = type.compute(arguments, settings_.context(type, arguments, time, progress));
    } catch (const Error& error) {
      throw blameFile(error, type, arguments);
    }
  });
  return result;
}

Arguments::Wires Evaluator::Run::gather(const Node& node, const InputSpec& spec) {
  const std::vector<Link> wires = liveWires(document_, registry_, node, spec.name);
  Arguments::Wires gathered;
  const FrameSpan now{request_.frame, request_.frame};
  if (const auto locked = lockedFrames(registry_.at(node.type), node, spec, now)) {
    const Request then{document_, locked->from, request_.observer};
    Run run(registry_, state_, then, asked_);
    for (const Link& wire : wires) gathered.values.push_back(run.value(wire, spec.kind));
  } else if (spec.span.isInstant()) {
    for (const Link& wire : wires) gathered.values.push_back(value(wire, spec.kind));
    if (const auto rest = restFrameOf(registry_.at(node.type), node, spec)) {
      const Request then{document_, *rest, request_.observer};
      gathered.values.push_back(Run(registry_, state_, then, asked_).value(wires[0], spec.kind));
    }
  } else if (!wires.empty()) {
    gathered.over = [this, wire = wires.front(), &spec](double time) {
      const double frame = time * document_.fps;
      const auto span = FrameSpan{request_.frame, request_.frame}.widened(spec.span, document_.fps);
      ensure(frame > span.from - 1e-4 && frame < span.to + 1e-4,
             "an input is read within its declared span");
      const Request then{document_, frame, request_.observer};
      return Run(registry_, state_, then, asked_).value(wire, spec.kind);
    };
  }
  return gathered;
}

void Evaluator::Run::watch(const std::string& name, std::vector<std::string>& warnings,
                           const std::function<void(const Progress&)>& work) const {
  std::mutex mutex;
  Observer observer = request_.observer;
  observer.onWarning = [&](const std::string&, const std::string& message) {
    const std::scoped_lock lock(mutex);
    if (std::ranges::find(warnings, message) == warnings.end()) warnings.push_back(message);
  };
  observer.watch(name, work);
}

void Evaluator::Run::repeatWarnings(const std::string& name) {
  if (request_.keep == Keep::Previews) return;
  if (!request_.observer.onWarning || !warned_.insert(name).second) return;
  const Node& node = document_.at(name);
  const NodeType& type = registry_.at(node.type);
  for (const InputSpec& spec : type.inputs) {
    if (!spec.span.isInstant() || lockedFrames(type, node, spec, {0, 0})) continue;
    for (const Link& wire : liveWires(document_, registry_, node, spec.name)) {
      repeatWarnings(wire.node);
    }
  }
  const auto held = held_.find(key(name));
  const auto result = held != held_.end() ? held->second : state_.store.memory.find(key(name));
  if (!result) return;
  for (const std::string& warning : result->warnings) request_.observer.onWarning(name, warning);
}

}  // namespace spindrift
