#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "engine/graph/lock.h"
#include "engine/graph/playback.h"
#include "engine/graph/run.h"

namespace spindrift {
namespace {

/// Unasked, a state goes to disk this often in frames, and after any step that took this long.
constexpr double kCheckpointFrames = 10;
constexpr std::chrono::seconds kSlowStep{2};

bool shows(FoldView view, FoldUse use) {
  if (view == FoldView::Current) return use != FoldUse::Throughout;
  if (view == FoldView::Initial) return use == FoldUse::AtStart;
  return view == FoldView::Throughout && use == FoldUse::Throughout;
}

}  // namespace

std::shared_ptr<const Result> Evaluator::Run::play(const std::string& name) {
  const Node& node = document_.at(name);
  const Playback playback(document_, registry_.at(node.type), node);
  const Retime retime{playback.sourceFrame(request_.frame) / document_.fps, request_.time(),
                      playback.speedAt(request_.frame)};
  std::shared_ptr<const Result> plain =
      isLocked(node) ? playLock(name, retime.source) : Simulation(*this, name).result();
  if (!playback.retimes()) return plain;
  auto result = std::make_shared<Result>(*plain);
  for (Value& output : result->outputs) {
    output = std::ranges::find(registry_.retimings, output.kind(), &Retiming::kind)
                 ->retime(output, retime);
  }
  return result;
}

std::shared_ptr<const Result> Evaluator::Run::playLock(const std::string& name, double time) try {
  const Node& node = document_.at(name);
  const NodeType& type = registry_.at(node.type);
  const ParamSpec& spec = type.param(kLockParam);
  const auto file =
      std::get<std::string>(settings_.resolve(spec, type.setting(node, spec.name), 0).value);
  const Key contents =
      Hasher().add("lock").add(type.name).add(file).add(settings_.contents(spec, file)).key();
  const auto open = [&] { return makeValue(Lock(file, contents, type, registry_)); };
  const auto lock = state_.store.remember(contents, open).as<Lock>();
  const Document& scene = lock->scene;
  const double frame = std::round(time * scene.fps * 1e6) / 1e6;
  const Request then{scene, std::min(frame, scene.frames[1]), request_.observer};
  Run run(registry_, state_, then, then.frame);
  return Simulation(run, scene.display, lock.get()).result();
} catch (const Error& error) {
  const std::string where =
      error.node().empty() ? "" : "in the locked scene's node '" + error.node() + "': ";
  throw Error(where + error.cause()).atParam(kLockParam).atNode(name);
}

Evaluator::Run::Simulation::Simulation(Run& run, const std::string& name, const Lock* lock)
    : run_(run),
      name_(name),
      node_(run.document_.at(name)),
      type_(run.registry_.at(node_.type)),
      fold_(*type_.fold),
      store_(run.state_.store),
      lock_(lock),
      frame_(Playback(run.document_, type_, node_).sourceFrame(run.request_.frame)),
      frames_(run.document_, type_, node_),
      last_(frames_.stateAt(frame_)),
      chain_(lock ? lock->chain : run.keys_.chainOf(name, frame_)),
      notices_(run.request_.observer.progressFor(name)) {}

std::shared_ptr<const Result> Evaluator::Run::Simulation::result() {
  const std::shared_ptr<const Result> state = advance();
  auto result = std::make_shared<Result>(Result{{}, state->warnings});
  run_.watch(name_, result->warnings, [&](const Progress& progress) {
    const double from = frames_.frameOf(last_), to = std::max(from, frame_);
    result->outputs =
        fold_.output(state->outputs.front(), argumentsOver(from, to, true), {{}, {}, progress});
  });
  return result;
}

bool Evaluator::Run::Simulation::bake() {
  const std::span codec(&fold_.codec, 1);
  std::shared_ptr<const Result> state = store_.load(stateKey(), codec, notices_);
  const bool fresh = !state;
  if (fresh) {
    state = advance();
    store_.save(stateKey(), *state, codec, run_.label(name_, frames_.frameOf(last_)));
  }
  for (const std::string& warning : state->warnings) notices_.warn(warning);
  return fresh;
}

std::shared_ptr<const Result> Evaluator::Run::Simulation::advance() {
  if (lock_) {
    const auto read = [&] { return lock_->state(last_, type_); };
    return std::make_shared<const Result>(Result{{store_.remember(stateKey(), read)}});
  }
  std::shared_ptr<const Result> state;
  size_t next = last_ + 1;
  for (; next > 0; --next) {
    notices_.check();
    state = store_.find((*chain_)[next - 1], {&fold_.codec, 1}, notices_);
    if (state) break;
  }
  if (next > last_) return state;

  std::vector<std::string> warnings = state ? state->warnings : std::vector<std::string>();
  run_.watch(name_, warnings, [&](const Progress& progress) {
    const auto share = [&](size_t i) { return static_cast<double>(i - next) / (last_ + 2 - next); };
    for (size_t i = next; i <= last_; ++i) {
      progress.report(share(i));
      // Another thread may be on the same way.
      if (const auto found = store_.memory.find((*chain_)[i])) {
        state = found;
        warnings = found->warnings;
        continue;
      }
      const auto began = std::chrono::steady_clock::now();
      const FoldArguments arguments =
          argumentsOver(frames_.frameOf(i == 0 ? 0 : i - 1), frames_.frameOf(i), false);
      const Context context({}, {}, progress.part(share(i), share(i + 1)));
      const Value value =
          i == 0 ? fold_.start(arguments, context) : stepTo(i, *state, arguments, context);
      state = std::make_shared<const Result>(Result{{value}, warnings});
      store_.memory.insert((*chain_)[i], state);
      checkpoint(i, *state, std::chrono::steady_clock::now() - began > kSlowStep);
    }
  });
  return state;
}

Value Evaluator::Run::Simulation::stepTo(size_t index, const Result& before,
                                         const FoldArguments& arguments,
                                         const Context& context) try {
  return fold_.step(before.outputs.front(), arguments, context);
} catch (const Error& error) {
  if (!error.node().empty()) throw;  // An input has failed, and says so itself.
  checkpoint(index - 1, before, true);
  throw Error(fmt::format("at frame {}, {}", frames_.frameOf(index), error.cause()))
      .atParam(error.param());
}

void Evaluator::Run::Simulation::checkpoint(size_t index, const Result& state, bool slow) try {
  const double frame = frames_.frameOf(index), since = frame - run_.document_.frames[0];
  if (!store_.disk || !(slow || (since >= 0 && std::fmod(since, kCheckpointFrames) < 1))) return;
  store_.save((*chain_)[index], state, {&fold_.codec, 1}, run_.label(name_, frame));
  run_.state_.diskHasFailed = false;
} catch (const Error& error) {
  if (run_.state_.diskHasFailed.exchange(true)) return;
  notices_.warn(error.cause() + "; the simulation goes on without checkpoints");
}

FoldArguments Evaluator::Run::Simulation::argumentsOver(double from, double to, bool forOutput) {
  const double fps = run_.document_.fps, first = run_.document_.frames[0];
  const auto at = [=, this](double time, FoldView view) {
    if (view == FoldView::Initial) return argumentsAt(first, view, false);
    ensure(forOutput || view != FoldView::Current, "only a fold's output reads the present");
    if (view == FoldView::Current) return argumentsAt(to, view, true);
    const FrameSpan span = FrameSpan{from, to}.widened(fold_.margin, fps);
    ensure(time * fps > span.from - 1e-4 && time * fps < span.to + 1e-4,
           "a fold reads within its interval and margin");
    // A whole frame that went to seconds and back must find the results that were made for it.
    const double frame = time * fps, whole = std::round(frame);
    return argumentsAt(
        std::clamp(std::abs(frame - whole) < 1e-9 ? whole : frame, span.from, span.to), view,
        false);
  };
  const auto prepared = [this](std::string_view kind, const std::function<Value()>& prepare) {
    const Key key = Hasher().add(chain_->front()).add(kind).key();
    std::shared_ptr<const Result>& held = run_.held_[key];
    if (!held) held = std::make_shared<const Result>(Result{{store_.remember(key, prepare)}});
    return held->outputs.front();
  };
  return {from / fps, to / fps, first / fps, at, prepared};
}

Arguments Evaluator::Run::Simulation::argumentsAt(double frame, FoldView view, bool forOutput) {
  // The function sees only what its key has hashed.
  Arguments arguments{.inputs = std::vector<Arguments::Wires>(type_.inputs.size())};
  for (const ParamSpec& spec : type_.params) {
    const bool hidden = spec.use == FoldUse::InOutput && !forOutput;
    const bool held = spec.use == FoldUse::AtStart && !forOutput;
    const Param param = hidden ? Param{spec.defaultValue} : type_.setting(node_, spec.name);
    arguments.params.push_back(run_.settings_.resolve(spec, validated(spec, param),
                                                      held ? run_.document_.frames[0] : frame));
  }
  const Request then{run_.document_, frame, run_.request_.observer};
  Run run(run_.registry_, run_.state_, then, run_.asked_);
  for (size_t i = 0; i < type_.inputs.size(); ++i) {
    ensure(type_.inputs[i].span.isInstant(), "a fold's inputs declare no spans of their own");
    if (shows(view, type_.inputs[i].use)) arguments.inputs[i] = run.gather(node_, type_.inputs[i]);
  }
  return arguments;
}

}  // namespace spindrift
