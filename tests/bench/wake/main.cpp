// Kelvin's pattern in the validation scene, and what a wake costs. With a path, it also plots the
// pattern there as an SVG.
#include <fmt/core.h>

#include "engine/core/atomic_file.h"
#include "engine/core/resources.h"
#include "engine/gpu/headless_context.h"
#include "engine/graph/evaluator.h"
#include "engine/graph/scene_file.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/node_list.h"
#include "engine/ocean/ocean_frame.h"
#include "engine/pipeline/staging.h"
#include "engine/render/renderer.h"
#include "tests/bench/harness/measure.h"
#include "tests/nodes/kelvin.h"

namespace spindrift::bench {
namespace {

using test::KelvinPattern;

struct Run {
  const char *node, *colour;
  double speed;
  KelvinPattern pattern;
};

std::string plotOf(std::span<const Run> runs) {
  const auto x = [](double angle) { return 60 + 24 * angle; };
  const auto y = [](double share) { return 270 - 230 * share; };
  const auto label = [](double across, double down, const std::string& text,
                        const char* colour = "#444") {
    return fmt::format(R"(<text x="{:g}" y="{:g}" fill="{}">{}</text>)"
                       "\n",
                       across, down, colour, text);
  };
  std::string svg =
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="710" height="320" font-family="sans-serif" )"
      R"(font-size="12" text-anchor="middle"><rect width="710" height="320" fill="white"/>)"
      "\n";
  for (const auto& [from, to, name] : {std::tuple(17.1, 18.6, "brightest"), {19.9, 21.2, "half"}}) {
    svg += fmt::format(R"(<path d="M{:g} 30H{:g}V270H{:g}z" fill="#e6eef5"/>)", x(from), x(to),
                       x(from));
    svg += label(x((from + to) / 2), 24, name);
  }
  for (const double share : {0.0, 0.5, 1.0}) {
    svg += fmt::format(R"(<path d="M60 {:g}H684" stroke="#bbb"/>)", y(share));
    svg += label(44, y(share) + 4, fmt::format("{}", share));
  }
  for (int angle = 0; angle <= 26; angle += 2)
    svg += label(x(angle), 286, fmt::format("{}°", angle));
  svg += label(372, 308, "Amplitude over the greatest, along each ray from dead astern");
  for (const Run& run : runs) {
    const std::vector<double>& rays = run.pattern.rays;
    svg +=
        fmt::format(R"(<polyline fill="none" stroke="{}" stroke-width="1.6" points=")", run.colour);
    for (size_t i = 0; i < rays.size(); i += 2) {
      svg += fmt::format("{:.1f},{:.1f} ", x(KelvinPattern::kRayStep * static_cast<double>(i)),
                         y(rays[i] / std::ranges::max(rays)));
    }
    svg += "\"/>\n" + label(640, 36 * run.speed - 20, fmt::format("{} m/s", run.speed), run.colour);
  }
  return svg + "</svg>\n";
}

void validate(const char* plotPath) {
  const Document document =
      loadScene(assetFolder() / "validation/far_wake.spin", builtInNodes()).document;
  std::array runs{Run{"slow", "#1b6ca8", 2.3}, Run{"middling", "#1a9c7a", 2.8},
                  Run{"fast", "#d2691e", 3.3}};
  for (Run& run : runs) {
    Evaluator evaluator(builtInNodes(), size_t{1} << 26);
    const Request last{document, document.frames[1]};
    const OceanFrame sea(evaluator.evaluate<Ocean>(last, {run.node}), last.time());
    run.pattern =
        test::measureKelvin([&](const Vec2d& p) { return sea.top({p}).height; }, run.speed);
    const KelvinPattern theory = test::measureKelvin(test::HavelockWake(0.8, run.speed), run.speed);
    heading(fmt::format("The far wake at {} m/s", run.speed));
    figure("transverse wavelength", run.pattern.wavelength, "m");
    const double error = run.pattern.wavelength * kGravity / (kTwoPi * square(run.speed)) - 1;
    atMost("its error", 100 * std::abs(error), 1, "%");
    atLeast("brightest ray", run.pattern.brightest, 17.1, "°");
    atMost("brightest ray", run.pattern.brightest, 18.6, "°");
    atLeast("half-amplitude edge", run.pattern.edge, 19.9, "°");
    atMost("half-amplitude edge", run.pattern.edge, 21.2, "°");
    figure("brightest ray in Havelock's integral", theory.brightest, "°");
    figure("edge in Havelock's integral", theory.edge, "°");
    figure("greatest amplitude over Havelock's",
           std::ranges::max(run.pattern.rays) / std::ranges::max(theory.rays), "x");
  }
  if (plotPath) writeFileAtomically(plotPath, plotOf(runs));
}

void timeExample() {
  const Registry& registry = builtInNodes();
  const Document document =
      loadScene(assetFolder() / "examples/canoe_wake.spin", registry).document;
  Evaluator evaluator(registry);
  const HeadlessContext context;
  Renderer withWake, without;
  double frame = 0;
  Stage stage;
  Camera camera;
  const auto draw = [&](Renderer& renderer) {
    renderer.draw(stage, camera);
    renderer.readShaded();
  };
  const auto floatBoat = [&] { evaluator.evaluate({document, ++frame + 1}, "boat"); };
  const auto step = [&] { evaluator.evaluate({document, frame}, "wake"); };
  const auto drawWake = [&] {
    stage = buildStage(evaluator, {document, frame}, Fidelity::Preview);
    camera = *evaluator.evaluate<Camera>({document, frame}, {"cam"});
    camera.resolution = {480, 270};
    draw(withWake);
  };
  const auto drawSea = [&] {
    stage.oceans = {evaluator.evaluate<Ocean>({document, frame}, {"sea"})};
    draw(without);
  };
  const std::vector<double> seconds = timeInTurns(24, {floatBoat, step, drawWake, drawSea});
  heading("A frame of canoe_wake.spin");
  figure("floating the canoe", 1e3 * seconds[0], "ms");
  atMost("stepping the wake", 1e3 * seconds[1], 1e3 / document.fps, "ms");
  figure("drawing at 480x270", 1e3 * seconds[2], "ms");
  figure("the same without the wake", 1e3 * seconds[3], "ms");
}

}  // namespace
}  // namespace spindrift::bench

int main(int argc, char** argv) {
  spindrift::bench::timeExample();
  spindrift::bench::validate(argc > 1 ? argv[1] : nullptr);
}
