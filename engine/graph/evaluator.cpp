#include "engine/graph/evaluator.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "engine/core/memory.h"
#include "engine/graph/key_maker.h"
#include "engine/graph/memory_cache.h"
#include "engine/graph/wiring.h"

namespace spindrift {

struct Evaluator::State {
  explicit State(size_t cacheBytes) : cache(cacheBytes) {}

  MemoryCache cache;
  FileHashes files;
};

/// One request, on one thread.
class Evaluator::Run {
 public:
  Run(Evaluator& evaluator, const Request& request)
      : evaluator_(evaluator),
        registry_(evaluator.registry_),
        cache_(evaluator.state_->cache),
        request_(request),
        document_(request.document),
        keys_(document_, registry_, evaluator.state_->files) {}

  Link source(const Link& link) const { return sourceOf(document_, registry_, link); }

  Key key(const std::string& node) { return keys_.of(node, {request_.frame, request_.frame}); }

  const Result& result(const std::string& node) {
    const Key name = key(node);
    std::shared_ptr<const Result>& held = held_[name];
    if (!held) held = cache_.find(name);
    if (!held) cache_.insert(name, held = compute(node));
    repeatWarnings(node);
    return *held;
  }

  Value value(const Link& link, std::string_view kind) {
    const size_t output = requireOutput(document_, registry_, link, kind);
    return registry_.convert(result(link.node).outputs[output], kind);
  }

 private:
  std::shared_ptr<const Result> compute(const std::string& name) {
    const Node& node = document_.at(name);
    const NodeType& type = registry_.at(node.type);
    Arguments arguments;
    for (const InputSpec& spec : type.inputs) arguments.inputs.push_back(gather(node, spec));
    for (const ParamSpec& spec : type.params) {
      arguments.params.push_back(resolve(spec, validated(spec, type.setting(node, spec.name))));
    }

    auto result = std::make_shared<Result>();
    std::mutex warningMutex;
    Observer observer = request_.observer;
    observer.onWarning = [&](const std::string&, const std::string& message) {
      const std::scoped_lock lock(warningMutex);
      result->warnings.push_back(message);
    };
    observer.watch(name, [&](const Progress& progress) {
      const auto time = type.usesTime ? std::optional(request_.time()) : std::nullopt;
      const auto fps = type.usesFps ? std::optional(document_.fps) : std::nullopt;
      try {
        result->outputs = type.compute(arguments, Context(time, fps, progress));
      } catch (const Error& error) {
        throw blameFile(error, type, arguments);
      }
    });
    ensure(std::ranges::equal(result->outputs, type.outputs, {}, &Value::kind, &OutputSpec::kind),
           "a node gives the outputs that it declares");
    return result;
  }

  Arguments::Wires gather(const Node& node, const InputSpec& spec) {
    const std::vector<Link> wires = liveWires(document_, registry_, node, spec.name);
    Arguments::Wires gathered;
    if (spec.span.isInstant()) {
      for (const Link& wire : wires) gathered.values.push_back(value(wire, spec.kind));
    } else if (!wires.empty()) {
      gathered.over = [this, wire = wires.front(), &spec](double time) {
        const double frame = time * document_.fps;
        const FrameSpan span = spanOf(spec.span);
        ensure(frame > span.from - 1e-4 && frame < span.to + 1e-4,
               "an input is read within its declared span");
        return evaluator_.evaluate({document_, frame, request_.observer}, wire, spec.kind);
      };
    }
    return gathered;
  }

  Arguments::Setting resolve(const ParamSpec& spec, const Param& param) const {
    Arguments::Setting setting{valueAt(spec, param, request_.frame)};
    if (auto* path = std::get_if<std::string>(&setting.value);
        spec.type == ParamType::File && !path->empty()) {
      *path = inputPath(*path, document_.folder, request_.frame);
    }
    if (const auto* number = std::get_if<double>(&setting.value)) {
      const FrameSpan span = spanOf(spec.span);
      const double fps = document_.fps;
      setting.curve = spec.span.isInstant() || param.keys.empty()
                          ? Curve(*number)
                          : Curve(param, fps, request_.time(), span.from / fps, span.to / fps);
    }
    return setting;
  }

  FrameSpan spanOf(const TimeSpan& span) const {
    return FrameSpan{request_.frame, request_.frame}.widened(span, document_.fps);
  }

  /// An error that names one of the node's files belongs to the parameter that chose the file.
  static Error blameFile(const Error& error, const NodeType& type, const Arguments& arguments) {
    for (size_t i = 0; i < type.params.size() && error.node().empty(); ++i) {
      if (type.params[i].type != ParamType::File) continue;
      const auto& path = std::get<std::string>(arguments.params[i].value);
      if (!path.empty() && error.cause().starts_with(path)) {
        return error.atParam(type.params[i].name);
      }
    }
    return error;
  }

  /// Gives the warnings of a node, and of those upstream that a cache hit let us skip, once each.
  void repeatWarnings(const std::string& name) {
    if (!request_.observer.onWarning || !warned_.insert(name).second) return;
    const Node& node = document_.at(name);
    for (const InputSpec& spec : registry_.at(node.type).inputs) {
      if (!spec.span.isInstant()) continue;
      for (const Link& wire : liveWires(document_, registry_, node, spec.name)) {
        repeatWarnings(wire.node);
      }
    }
    const auto held = held_.find(key(name));
    const auto result = held != held_.end() ? held->second : cache_.find(key(name));
    if (!result) return;
    for (const std::string& warning : result->warnings) request_.observer.onWarning(name, warning);
  }

  Evaluator& evaluator_;
  const Registry& registry_;
  MemoryCache& cache_;
  const Request& request_;
  const Document& document_;
  KeyMaker keys_;
  /// A node that feeds two others is computed once, however small the cache.
  std::map<Key, std::shared_ptr<const Result>> held_;
  std::set<std::string> warned_;
};

Progress Observer::progressFor(const std::string& node) const {
  Progress::Listener listener{stop};
  if (onProgress) listener.onProgress = std::bind_front(onProgress, node);
  if (onWarning) listener.onWarning = std::bind_front(onWarning, node);
  return Progress(std::move(listener));
}

void Observer::watch(const std::string& node,
                     const std::function<void(const Progress&)>& work) const try {
  const std::shared_ptr<void> onExit(nullptr, [&](void*) {
    if (onProgress) onProgress(node, 1);
  });
  const Progress progress = progressFor(node);
  progress.report(0);
  work(progress);
} catch (const Error& error) {
  throw error.atNode(node);
} catch (const std::bad_alloc&) {
  throw Error("ran out of memory").atNode(node);
}

Evaluator::Evaluator(const Registry& registry) : Evaluator(registry, availableMemory() / 4) {}

Evaluator::Evaluator(const Registry& registry, size_t cacheBytes)
    : registry_(registry), state_(std::make_unique<State>(cacheBytes)) {}

Evaluator::~Evaluator() = default;

Outputs Evaluator::evaluate(const Request& request, std::string_view node) {
  Run run(*this, request);
  return run.result(run.source({std::string(node)}).node).outputs;
}

Value Evaluator::evaluate(const Request& request, const Link& link, std::string_view kind) {
  Run run(*this, request);
  return run.value(run.source(link), kind);
}

Key Evaluator::key(const Request& request, std::string_view node) {
  Run run(*this, request);
  return run.key(run.source({std::string(node)}).node);
}

Value Evaluator::remember(const Key& key, const std::function<Value()>& compute) {
  if (const auto found = state_->cache.find(key)) return found->outputs.front();
  const auto result = std::make_shared<const Result>(Result{{compute()}});
  state_->cache.insert(key, result);
  return result->outputs.front();
}

bool Evaluator::isCached(const Key& key) const { return state_->cache.contains(key); }

size_t Evaluator::cachedBytes() const { return state_->cache.bytes(); }

}  // namespace spindrift
