#include "engine/pipeline/inspecting/report.h"

#include <fmt/core.h>

#include "engine/core/atomic_file.h"
#include "engine/core/text.h"
#include "engine/io/image.h"
#include "engine/nodes/kinds.h"
#include "engine/pipeline/still.h"

namespace spindrift {
namespace {

constexpr Vec2i kPictureSize{640, 400};

/// Each takes up to three meshes to draw, and nobody reads further.
constexpr size_t kMostIllustrated = 12;

constexpr std::string_view kStyle = R"(
body{margin:0 auto;max-width:1240px;padding:24px;background:#17191d;color:#d5d9e0;
font:15px/1.5 Inter,system-ui,sans-serif}
h1{font-size:22px;margin:0}h2{font-size:17px;margin:0 0 6px}p{margin:6px 0}
section{background:#21252b;border-radius:8px;border-left:4px solid #7d8794;margin:18px 0;padding:16px}
.error{border-color:#ef5f5f}.warning{border-color:#f2b84b}.faint,figcaption{color:#939cab;font-size:13px}
code{background:#14161a;border-radius:4px;color:#8fcbff;overflow-wrap:anywhere;padding:2px 6px}
.pictures{display:grid;gap:10px;grid-template-columns:repeat(auto-fill,minmax(300px,1fr));margin-top:12px}
figure{margin:0}img{border-radius:4px;display:block;width:100%})";

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : text) {
    const bool special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    html += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return html;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (size_t i = 0; i < bytes.size(); i += 3) {
    const size_t count = std::min<size_t>(3, bytes.size() - i);
    uint32_t bits = 0;
    for (size_t j = 0; j < count; ++j)
      bits |= uint32_t{static_cast<uint8_t>(bytes[i + j])} << (16 - 8 * j);
    for (size_t j = 0; j < 4; ++j) text += j <= count ? kDigits[bits >> (18 - 6 * j) & 63] : '=';
  }
  return text;
}

/// The view in which each kind of flaw is plainest.
ViewKind viewFor(FlawKind kind) {
  using enum ViewKind;
  constexpr std::array kViews{Zebra,   CellSize, Fold,  Source,  Source,
                              Normals, Zebra,    Zebra, Flicker, Normals};
  return kViews.at(static_cast<size_t>(kind));
}

/// From the side that the shot's camera is on, and from above.
Camera closeUp(Evaluator& evaluator, const Request& request, const Finding& finding) {
  const std::vector<std::string> cameras = cameraNodes(request.document, evaluator.registry());
  Camera camera =
      cameras.empty() ? Camera() : *evaluator.evaluate<Camera>(request, {cameras.front()});
  const Vec3d toEye = camera.position - finding.position;
  const double bearing = std::atan2(toEye.z, toEye.x), rise = radians(28);
  const Vec3d size = finding.bounds.size();
  camera.lookAt = finding.position;
  camera.position = finding.position + std::max(size.x, size.z) * 1.2 *
                                           Vec3d(std::cos(bearing) * std::cos(rise), std::sin(rise),
                                                 std::sin(bearing) * std::cos(rise));
  camera.roll = 0;
  camera.fov = 50;
  camera.resolution = kPictureSize;
  return camera;
}

std::string picturesOf(StillRenderer& renderer, Evaluator& evaluator, const Request& given,
                       const Link& link, const Finding& finding) {
  Document shown = given.document;
  shown.display = link.node;
  const Document fixed = withFix(shown, evaluator.registry(), finding);
  StillOptions options{.draw = {.samples = 2}};
  options.view = closeUp(evaluator, {shown, finding.frame}, finding);
  std::string html;
  const auto add = [&](const Document& document, std::string_view caption) {
    try {
      const Picture picture =
          renderer.picture(evaluator, {document, finding.frame, given.observer}, options);
      html += fmt::format(
          R"(<figure><img alt="{0}" src="data:image/jpeg;base64,{1}"><figcaption>{0}</figcaption></figure>)",
          caption, base64(jpegBytes(picture.size, picture.rgba)));
    } catch (const Error& error) {
      html += fmt::format("<p class=faint>{}: {}</p>", caption, escaped(error.what()));
    }
  };
  add(shown, "As it is seen");
  options.inspection = InspectionView{viewFor(finding.kind)};
  add(shown, nameOf(options.inspection->kind).title);
  if (!finding.fix.empty()) add(fixed, "With the fix");
  return "<div class=pictures>" + html + "</div>\n";
}

}  // namespace

std::string framesText(std::span<const double> frames) {
  std::vector<std::string> runs;
  for (size_t first = 0, last = 0; first < frames.size(); first = ++last) {
    while (last + 1 < frames.size() && frames[last + 1] == frames[last] + 1) ++last;
    runs.push_back(first == last ? fmt::format("{}", frames[first])
                                 : fmt::format("{}-{}", frames[first], frames[last]));
  }
  return join(runs, ", ");
}

std::string fixArguments(const Finding& finding) {
  std::vector<std::string> words;
  for (const std::string& assignment : finding.fix) {
    const bool plain = std::ranges::all_of(assignment, [](unsigned char c) {
      return (c < 128 && std::isalnum(c)) ||
             std::string_view("._=/+-").find(c) != std::string_view::npos;
    });
    std::string quoted = "'";
    for (const char c : assignment) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    words.push_back("--set " + (plain ? assignment : quoted + '\''));
  }
  return join(words, " ");
}

void writeReport(Evaluator& evaluator, const Request& request, const Link& link,
                 std::span<const Finding> findings, const std::string& title,
                 const std::filesystem::path& path) {
  AtomicFile file(path);
  file.write(
      fmt::format("<!DOCTYPE html>\n<html lang=en><meta charset=utf-8>\n"
                  "<meta name=viewport "
                  "content=\"width=device-width\">\n<title>{0}</title>\n<style>{1}</style>\n"
                  "<h1>{0}</h1>\n<p class=faint>{2}</p>\n",
                  escaped(title), kStyle,
                  findings.empty() ? "No findings."
                                   : fmt::format("{} finding{}, worst first.", findings.size(),
                                                 findings.size() > 1 ? "s" : "")));
  std::optional<StillRenderer> renderer;
  for (size_t i = 0; i < findings.size(); ++i) {
    const Finding& finding = findings[i];
    const Vec3d& p = finding.position;
    file.write(fmt::format(
        "<section class={0}>\n<h2>{1} {0}: <code>{2}</code></h2>\n<p>{3}</p>\n"
        "<p class=faint>Frames {4}. Worst on frame {5}, at ({6:.2f}, {7:.2f}, {8:.2f}).</p>\n",
        nameOf(finding.severity), nameOf(finding.kind),
        escaped(finding.node + (finding.param.empty() ? "" : "." + finding.param)),
        escaped(finding.message), framesText(finding.frames), finding.frame, p.x, p.y, p.z));
    if (!finding.fix.empty()) {
      file.write(fmt::format("<p>Fix: <code>{}</code></p>\n", escaped(fixArguments(finding))));
    }
    if (i < kMostIllustrated) {
      if (!renderer) renderer.emplace();
      file.write(picturesOf(*renderer, evaluator, request, link, finding));
    }
    file.write("</section>\n");
  }
  file.write("</html>\n");
  file.commit();
}

}  // namespace spindrift
