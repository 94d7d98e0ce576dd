#include "ui/viewport/pick_readout.h"

#include <fmt/core.h>
#include <imgui.h>

#include <QAction>

#include "ui/inspector/finding_words.h"
#include "ui/look/theme.h"
#include "ui/state/review.h"
#include "ui/state/workspace.h"
#include "ui/viewport/overlay.h"
#include "ui/viewport/render_thread.h"

namespace spindrift {
namespace {

/// Past this many nodes, those with no part in the point are left out.
constexpr size_t kMostRows = 14;

/// A line that can be clicked. Its text is drawn apart, since Dear ImGui reads "##" in a label.
bool clickableText(int id, const std::string& text, QColor colour, bool selected) {
  ImGui::PushID(id);
  const float left = ImGui::GetCursorPosX();
  const bool clicked = ImGui::Selectable("##line", selected, ImGuiSelectableFlags_SpanAllColumns);
  ImGui::PopID();
  ImGui::SameLine();
  ImGui::SetCursorPosX(left);
  drawText(text, colour);
  return clicked;
}

/// Whether a finding is at a point, or in many places that one of the point's nodes made.
bool concerns(const Finding& finding, const Pick& pick) {
  const Vec3d margin(0.5 * finding.bounds.size().length());
  if (Box3d(finding.bounds.min - margin, finding.bounds.max + margin).intersects(pick.position)) {
    return true;
  }
  return std::ranges::any_of(pick.readings, [&](const Pick::Reading& reading) {
    return reading.node == finding.node && reading.contribution > 0;
  });
}

}  // namespace

PickReadout::PickReadout(Workspace& workspace, std::function<void()> changed)
    : workspace_(workspace), changed_(std::move(changed)) {
  connect(&workspace.scene, &OpenScene::replaced, this, &PickReadout::clear);
  connect(&workspace.activity, &Activity::stopRequested, this, [this] {
    worker_.cancel();
    asked_.reset();
    clear();
  });
  connect(&workspace.playhead, &Playhead::playingChanged, this, [this] {
    if (workspace_.playhead.playing()) clear();
  });
}

void PickReadout::prepare(const Drawing& shown) {
  if (shown.order.refined && workspace_.viewer.idle() && asked_.lock() != shown.order.stage) {
    submit(shown);
  }
}

void PickReadout::pickAlong(const Ray& ray, const Drawing& shown) {
  ray_ = ray;
  submit(shown);
}

void PickReadout::follow(const Drawing& shown) {
  if (ray_) prepare(shown);
}

void PickReadout::clear() {
  ++serial_;
  show({});
}

void PickReadout::submit(const Drawing& shown) {
  if (workspace_.viewer.state() == Viewer::State::Paused) return;
  asked_ = shown.order.stage;
  worker_.submit([this, stage = shown.order.stage, frame = shown.order.frame, ray = ray_,
                  document = workspace_.scene.document(),
                  serial = ++serial_](const std::stop_token& stop) {
    std::optional<Pick> pick;
    // The viewer reports any problem.
    workspace_.activity.watch(stop, [&](const Observer& observer) {
      if (!picker_ || picker_->stage() != stage) {
        picker_.reset();
        picker_ = std::make_unique<Picker>(*workspace_.evaluator,
                                           Request{document, frame, observer}, stage);
      }
      if (ray) pick = picker_->pick(*ray);
    });
    post(this, [this, serial, pick] {
      if (serial == serial_) show(pick);
    });
  });
}

void PickReadout::show(std::optional<Pick> pick) {
  if (!pick) ray_.reset();
  if (!pick && !pick_) return;
  pick_ = std::move(pick);
  workspace_.review->setWatched(Review::Watcher::Pick, pick_.has_value());
  changed_();
}

void PickReadout::draw(const Camera& camera) {
  if (!pick_) return;
  const Vec3d& at = pick_->position;
  Sketch(camera).reticle(at, Qt::white);
  const auto pixel = pixelOf(camera, at);
  const bool onRight = pixel && pixel->x < 0.5 * camera.resolution.x;
  beginControls("pick", {onRight ? 1.0 : 0.0, 0}, 36);
  if (ImGui::SmallButton("×")) post(this, [this] { clear(); });
  ImGui::SameLine();
  drawText(pick_->node, colours::kText);
  ImGui::SameLine();
  ImGui::TextDisabled("at %s m", fmt::format("{:.2f}, {:.2f}, {:.2f}", at.x, at.y, at.z).c_str());
  drawReadings();
  if (!pick_->attributes.empty()) ImGui::Separator();
  if (ImGui::BeginTable("attributes", 2, ImGuiTableFlags_SizingFixedFit)) {
    for (const auto& [name, value] : pick_->attributes) {
      ImGui::TableNextColumn();
      drawText(name, colours::kDim.lighter(120));
      ImGui::TableNextColumn();
      drawText(value, colours::kText);
    }
    ImGui::EndTable();
  }
  drawFindings();
  ImGui::End();
}

void PickReadout::drawReadings() {
  const std::vector<Pick::Reading>& readings = pick_->readings;
  rows_.clear();
  if (readings.empty()) return;
  ImGui::Separator();
  if (!ImGui::BeginTable("readings", 3, ImGuiTableFlags_SizingFixedFit)) return;
  for (const char* heading : {"Node", "Value", "Contribution"}) {
    ImGui::TableNextColumn();
    drawText(heading, colours::kDim.lighter(120));
  }
  size_t drawn = 0;
  for (size_t i = 0; i < readings.size() && drawn < kMostRows; ++i) {
    const Pick::Reading& reading = readings[i];
    const bool counts = reading.contribution > 0;
    if (!counts && readings.size() > kMostRows) continue;
    ++drawn;
    const QColor colour = counts ? colours::kText : colours::kDim;
    ImGui::TableNextColumn();
    const std::string name =
        std::string(size_t{3} * std::min(reading.depth, 8), ' ') + reading.node;
    if (clickableText(static_cast<int>(i), name, colour,
                      workspace_.scene.isSelected(reading.node))) {
      post(this, [this, node = reading.node] { workspace_.scene.select({node}); });
    }
    const ImVec2 corner = ImGui::GetItemRectMin(), size = ImGui::GetItemRectSize();
    rows_[reading.node] = {corner.x, corner.y, size.x, size.y};
    ImGui::TableNextColumn();
    drawText(std::abs(reading.value) < 1e9
                 ? fmt::format("{:+.3f} m", std::round(reading.value * 1000) / 1000 + 0.0)
                 : "none",
             colour);
    ImGui::TableNextColumn();
    drawShare(reading.contribution);
  }
  ImGui::EndTable();
  if (drawn < readings.size()) ImGui::TextDisabled("and %zu more", readings.size() - drawn);
}

void PickReadout::drawFindings() {
  constexpr int kMostFindings = 3;
  Review& review = *workspace_.review;
  ImGui::Separator();
  if (review.stage() == Review::Stage::None) {
    return drawText(review.job().busy() ? "Looking for flaws…" : "Not inspected", colours::kDim);
  }
  int listed = 0;
  for (size_t i = 0; i < review.findings().size() && listed < kMostFindings; ++i) {
    const Finding& finding = review.findings()[i];
    if (!concerns(finding, *pick_)) continue;
    const std::string text = fmt::format("{}, from {}  »", titleOf(finding), blameOf(finding));
    if (!clickableText(-++listed, text, severityColour(finding.severity), false)) continue;
    post(this, [this, &review, i] {
      workspace_.actions["inspect.pane"]->setChecked(true);
      review.choose(i);
    });
  }
  if (listed == 0) drawText("No flaw was found here", colours::kDim);
}

}  // namespace spindrift
