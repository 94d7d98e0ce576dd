#include "engine/graph/run.h"

#include <algorithm>
#include <mutex>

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
  if (!held) {
    held = state_.store.find(name, registry_.codecsFor(type), request_.observer.progressFor(node));
  }
  if (!held) {
    held = type.fold ? Simulation(*this, node).result() : compute(node);
    ensure(std::ranges::equal(held->outputs, type.outputs, {}, &Value::kind, &OutputSpec::kind),
           "a node gives the outputs that it declares");
    state_.store.memory.insert(name, held);
  }
  repeatWarnings(node);
  return *held;
}

Value Evaluator::Run::value(const Link& link, std::string_view kind) {
  const size_t output = requireOutput(document_, registry_, link, kind);
  return registry_.convert(result(link.node).outputs[output], kind);
}

Key Evaluator::Run::storedKey(const std::string& node) {
  const Key name = key(node);
  return registry_.at(document_.at(node).type).fold ? Simulation(*this, node).stateKey() : name;
}

Cached Evaluator::Run::whereCached(const std::string& node) {
  const Key name = storedKey(node);
  const ResultStore& store = state_.store;
  if (store.memory.contains(name)) return Cached::InMemory;
  return store.disk && store.disk->contains(name) ? Cached::OnDisk : Cached::No;
}

bool Evaluator::Run::bake(const std::string& node) try {
  const Key name = key(node);
  const NodeType& type = registry_.at(document_.at(node).type);
  ResultStore& store = state_.store;
  if (!store.disk) throw Error("there is no disk cache to bake into");
  if (type.fold) return Simulation(*this, node).bake();
  const std::vector<Codec> codecs = registry_.codecsFor(type);
  if (codecs.empty()) {
    throw Error("a " + type.name +
                " is not kept on disk: bake the mesh or simulation that it feeds");
  }
  if (store.load(name, codecs, request_.observer.progressFor(node))) return false;
  store.save(name, result(node), codecs, {node, type.name, request_.frame});
  return true;
} catch (const Error& error) {
  throw error.atNode(node);
}

std::shared_ptr<const Result> Evaluator::Run::compute(const std::string& name) {
  const Node& node = document_.at(name);
  const NodeType& type = registry_.at(node.type);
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
  if (spec.span.isInstant()) {
    for (const Link& wire : wires) gathered.values.push_back(value(wire, spec.kind));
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
  if (!request_.observer.onWarning || !warned_.insert(name).second) return;
  const Node& node = document_.at(name);
  for (const InputSpec& spec : registry_.at(node.type).inputs) {
    if (!spec.span.isInstant()) continue;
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
