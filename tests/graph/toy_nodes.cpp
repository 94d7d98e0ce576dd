#include "tests/graph/toy_nodes.h"

#include <thread>

#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/graph/declare.h"

namespace spindrift::test {
namespace {

enum class Mode { Plain, NegatedTwice };

struct Params {
  double value = 1;
  Mode mode = Mode::Plain;
  Vec2d offset{0, 0};
  Curve speed{1};
  std::filesystem::path path;
  std::vector<std::shared_ptr<const ToyNumber>> terms;
  std::shared_ptr<const ToyNumber> number;
  Over<ToyNumber> past;
};

Outputs number(double value) { return {makeValue(ToyNumber{value})}; }

Declare<Params> toy(const std::string& name) {
  return Declare<Params>(name, "A toy.").output<ToyNumber>("number");
}

Outputs constant(const Params& p, const Context& context) {
  if (p.value == 13) throw Error("is unlucky").atParam("value");
  if (p.value < 0) context.progress().warn("negative");
  return number(p.value + p.offset.x + p.offset.y);
}

Outputs sum(const Params& p, const Context&) {
  double total = 0;
  for (const auto& term : p.terms) total += term->value;
  return number(total);
}

Outputs splitUp(const Params& p, const Context&) {
  const double x = p.number->value;
  return {makeValue(ToyText{std::to_string(x)}), number(std::floor(x))[0], number(fraction(x))[0]};
}

Outputs odometer(const Params& p, const Context& context) {
  return number(p.speed.varies() ? p.speed.integrate(std::identity())
                                 : p.speed.current() * context.time());
}

Outputs numberInFile(const Params& p, const Context&) {
  if (const auto value = parseNumber(readText(p.path))) return number(*value);
  throw fileError(p.path, "is not a number");
}

Outputs endless(const Params&, const Context& context) {
  for (;;) {
    context.progress().report(0.5);
    std::this_thread::yield();
  }
}

}  // namespace

const Registry& toyNodes() {
  static const Registry registry{{
      toy("constant")
          .param("value", &Params::value, {.unit = "m", .hard = {-100, 100}})
          .choice("mode", &Params::mode, {"plain", "negated-twice"}, {})
          .param("offset", &Params::offset, {})
          .compute(constant),
      toy("sum").input("terms", &Params::terms, {}).compute(sum),
      toy("clock").usesTime().compute(
          [](const Params&, const Context& c) { return number(c.time()); }),
      Declare<Params>("split", "A toy.")
          .input("number", &Params::number, {})
          .output<ToyText>("text")
          .output<ToyNumber>("whole")
          .output<ToyNumber>("rest")
          .compute(splitUp),
      toy("odometer")
          .usesTime()
          .param("speed", &Params::speed, {.span = kHistory})
          .compute(odometer),
      toy("delay")
          .usesTime()
          .input("number", &Params::past, {.span = {.before = 1}})
          .compute([](const Params& p, const Context& c) {
            return number(p.past.at(c.time() - 1)->value);
          }),
      toy("file").param("path", &Params::path, {}).compute(numberInFile),
      toy("endless").compute(endless),
  }};
  return registry;
}

Document toyScene(const std::string& nodes) {
  const LoadedScene scene = parseScene(R"({"spindrift": 1, "fps": 10, "nodes": {)" + nodes + "}}",
                                       toyNodes(), "toy.spin");
  if (!scene.problems.empty()) throw Error(scene.problems.front());
  return scene.document;
}

double Bench::number(const Document& document, std::string_view link, double frame) {
  computed.clear();
  warnings.clear();
  const Observer observer{
      .onProgress =
          [&](const std::string& node, double done) {
            if (done == 0) computed.push_back(node);
          },
      .onWarning = [&](const std::string& node,
                       const std::string& message) { warnings.push_back(node + ": " + message); }};
  return evaluator.evaluate<ToyNumber>({document, frame, observer}, document.link(link))->value;
}

}  // namespace spindrift::test
