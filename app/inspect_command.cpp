#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "app/shot.h"
#include "engine/core/frames.h"
#include "engine/core/text.h"
#include "engine/pipeline/inspecting/report.h"

namespace spindrift {
namespace {

using Json = nlohmann::ordered_json;

struct Given {
  ShotOptions shot;
  std::string node, failOn, report;
  bool json = false, noFixes = false;
};

std::optional<Severity> severityNamed(const std::string& name) {
  if (name.empty()) return std::nullopt;
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    if (nameOf(severity) == lowerCase(name)) return severity;
  }
  throw UsageError(fmt::format("--fail-on takes error, warning or note, not '{}'", name));
}

std::string asJson(std::span<const Finding> findings) {
  const auto triple = [](const Vec3d& v) { return Json{v.x, v.y, v.z}; };
  Json list = Json::array();
  for (const Finding& f : findings) {
    list.push_back({{"kind", nameOf(f.kind)},
                    {"severity", nameOf(f.severity)},
                    {"position", triple(f.position)},
                    {"node", f.node},
                    {"param", f.param},
                    {"message", f.message},
                    {"fix", f.fix},
                    {"source", f.source},
                    {"bounds", {triple(f.bounds.min), triple(f.bounds.max)}},
                    {"places", f.places},
                    {"frame", f.frame},
                    {"frames", f.frames}});
  }
  return Json{{"findings", list}}.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string asText(std::span<const Finding> findings) {
  std::string text = findings.empty() ? "no findings\n" : "";
  for (const Finding& f : findings) {
    const Vec3d& p = f.position;
    text += fmt::format("{}: {}: {}{}{}\n  {}\n  at ({:.2f}, {:.2f}, {:.2f}) on frame {}{}\n",
                        nameOf(f.severity), nameOf(f.kind), oneLine(f.node),
                        f.param.empty() ? "" : ".", f.param, oneLine(f.message), p.x, p.y, p.z,
                        f.frame, f.frames.size() > 1 ? "; found on " + framesText(f.frames) : "");
    if (!f.fix.empty()) text += fmt::format("  fix: {}\n", oneLine(fixArguments(f)));
  }
  return text;
}

void run(const Given& given, Console& console) {
  const std::optional<Severity> failOn = severityNamed(given.failOn);
  const std::filesystem::path report = given.report.empty() ? "" : expandPath(given.report, "");
  const std::string extension = lowerCase(report.extension().string());
  if (!report.empty() && extension != ".html" && extension != ".htm") {
    throw UsageError(fmt::format("a report is an .html file, not {}", given.report));
  }
  Shot shot(given.shot, console);
  const Link link = shot.document().link(given.node);
  shot.check({link.node});

  const std::vector<double>& frames = shot.frames();
  std::vector<Finding> findings;
  shot.atFrame(frames.front(), [&](const Request& request) {
    findings = inspectFrames(shot.evaluator(), request, link, frames, {!given.noFixes},
                             [&](size_t i) { console.startFrame(frames[i], i, frames.size()); });
    if (report.empty()) return;
    const std::string scene = std::filesystem::path(given.shot.scene).filename();
    writeReport(shot.evaluator(), request, link, findings, scene + ": " + given.node, report);
    console.note("wrote " + report.string());
  });
  console.print(given.json ? asJson(findings) : asText(findings));

  const auto failures = std::ranges::count_if(
      findings, [&](const Finding& finding) { return failOn && finding.severity <= *failOn; });
  if (failures > 0) {
    throw Error(fmt::format("{} finding{} as bad as --fail-on {}", failures,
                            failures == 1 ? " is" : "s are", nameOf(*failOn)))
        .inScene(given.shot.scene);
  }
}

}  // namespace

Command inspectCommand() {
  const auto a = std::make_shared<Given>();
  return {
      "inspect", "Finds the flaws in a mesh, and the node and parameter behind each.",
      a->shot.around({
          {"NODE", "", "A mesh, a surface, an ocean or a merge of them.", &a->node, true},
          {"--json", "", "Prints one JSON object.", &a->json},
          {"--fail-on", "error|warning", "Exits with 1 if any finding is this bad.", &a->failOn},
          {"-o,--report", "PATH", "Also writes an HTML page with pictures.", &a->report},
          {"--no-fixes", "", "Tries no fixes, which is quicker.", &a->noFixes},
      }),
      [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
