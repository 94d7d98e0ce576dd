#include "ui/timeline/curve_pane.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolBar>
#include <QVBoxLayout>

#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

constexpr double kReachPixels = 12;
constexpr QMarginsF kPlotMargins{48, 34, 8, 20};

/// A parameter with its selected keys moved. A key that is landed on gives way.
Param withKeysMoved(const CurveView& view, const CurveChannel& first, QPointF by) {
  std::map<double, Keyframe> moved;
  for (Keyframe key : first.setting.keys) {
    bool taken = false;
    for (size_t i = 0; i < view.channels.size(); ++i) {
      const CurveChannel& channel = view.channels[i];
      if (&channel.param.spec() != &first.param.spec() || !view.selected.contains({i, key.frame})) {
        continue;
      }
      double& value = key.value[channel.component];
      value = first.param.allowed(numberText(value + by.y()).toDouble());
      taken = true;
    }
    if (taken) key.frame += by.x();
    if (taken || !moved.contains(key.frame)) moved[key.frame] = key;
  }
  Param result{first.setting.value, {}};
  for (const auto& [frame, key] : moved) result.keys.push_back(key);
  return result;
}

}  // namespace

CurvePane::CurvePane(Workspace& workspace) : workspace_(workspace) {
  setObjectName("curves");
  setFocusPolicy(Qt::ClickFocus);
  setMinimumSize(160, 120);
  Actions& actions = workspace.actions;
  actions.addPane(Scope::Curves, this);
  auto* bar = new QToolBar;
  bar->setIconSize({18, 18});
  for (const ActionSpec& spec : actionTable()) {
    if (spec.scope == Scope::Curves) bar->addAction(actions[spec.id]);
  }
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->addWidget(bar);
  column->addStretch(1);

  const auto bindEase = [&](std::string_view id, Ease ease) {
    actions.on(id, this, [this, ease] {
      changeSelected("Ease", [ease](Param param, double frame) {
        for (Keyframe& key : param.keys) key.ease = key.frame == frame ? ease : key.ease;
        return param;
      });
    });
  };
  bindEase("keys.smooth", Ease::Smooth);
  bindEase("keys.linear", Ease::Linear);
  bindEase("keys.step", Ease::Step);
  actions.on("keys.delete", this, [this] {
    changeSelected("Remove key of", [](const Param& param, double frame) {
      return param.hasKey(frame) ? param.withoutKey(frame) : param;
    });
    view_.selected.clear();
  });
  actions.on("keys.home", this, [this] { fit(); });
  connect(&workspace.scene, &OpenScene::resultsChanged, this, &CurvePane::follow);
  connect(&workspace.scene, &OpenScene::selectionChanged, this, &CurvePane::follow);
  connect(&workspace.playhead, &Playhead::frameChanged, this, [this] { update(); });
}

void CurvePane::follow() {
  const size_t before = view_.channels.size();
  view_.channels = keyedChannels(workspace_);
  if (node_ != workspace_.scene.current() || before != view_.channels.size()) {
    node_ = workspace_.scene.current();
    view_.selected.clear();
    fitted_ = true;
  }
  if (fitted_ && !drag_) fit();
  update();
}

void CurvePane::fit() {
  view_.fit(workspace_.scene.document().frames);
  fitted_ = true;
  update();
}

void CurvePane::changeSelected(const char* verb,
                               const std::function<Param(Param, double)>& change) {
  if (workspace_.scene.inGesture()) return;
  // A copy, because each edit makes the view anew.
  const CurveView before = view_;
  workspace_.scene.beginGesture();
  for (const KeyId& key : before.selected) {
    const ParamRef& param = before.channels.at(key.channel).param;
    param.set(verb, change(param.setting(), key.frame));
  }
  workspace_.scene.endGesture();
}

void CurvePane::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.fillRect(rect(), colours::kWell);
  view_.paint(painter, workspace_.playhead.frame());
}

void CurvePane::resizeEvent(QResizeEvent*) { view_.plot = QRectF(rect()) - kPlotMargins; }

void CurvePane::zoomAbout(QPointF pixel, QPointF factors) {
  const QPointF fixed = view_.toPoint(pixel);
  view_.window.setSize({std::clamp(view_.window.width() * factors.x(), 2.0, 1e9),
                        std::clamp(view_.window.height() * factors.y(), 1e-4, 1e9)});
  view_.window.translate(fixed - view_.toPoint(pixel));
  fitted_ = false;
  update();
}

Drag CurvePane::select(QPointF start, bool extend) {
  std::optional<KeyId> nearest;
  double least = kReachPixels;
  for (const auto& [id, pixel] : view_.keys()) {
    if (const double distance = QLineF(pixel, start).length(); distance < least) {
      least = distance;
      nearest = id;
    }
  }
  if (!extend && !(nearest && view_.selected.contains(*nearest))) view_.selected.clear();
  if (nearest) {
    view_.selected.insert(*nearest);
    return dragKeys(start);
  }
  return {[this, start](QPointF pixel) { view_.marquee = QRectF(start, pixel).normalized(); },
          [this](QPointF) {
            for (const auto& [id, pixel] : view_.keys()) {
              if (view_.marquee && view_.marquee->contains(pixel)) view_.selected.insert(id);
            }
            view_.marquee.reset();
          }};
}

Drag CurvePane::dragKeys(QPointF start) {
  return {[this, start, before = view_](QPointF pixel) {
    const QPointF by = before.toPoint(pixel) - before.toPoint(start);
    const double perPixel = before.window.height() / before.plot.height();
    const double grain = std::pow(10, std::floor(std::log10(perPixel)));
    const QPointF snapped(std::round(by.x()), std::round(by.y() / grain) * grain);
    for (const CurveChannel& channel : before.channels) {
      if (channel.component != 0) continue;
      if (!channel.param.set("Move keys of", withKeysMoved(before, channel, snapped))) return;
    }
    view_.selected.clear();
    for (const KeyId& key : before.selected) {
      view_.selected.insert({key.channel, key.frame + snapped.x()});
    }
  }};
}

void CurvePane::mousePressEvent(QMouseEvent* event) {
  if (drag_) return;
  const QPointF start = event->position();
  if (event->button() == Qt::RightButton) {
    drag_ = dragBySteps(start, [this, start](QPointF step) {
      zoomAbout(start, {std::exp(-0.005 * step.x()), std::exp(0.005 * step.y())});
    });
  } else if (event->button() != Qt::LeftButton ||
             workspace_.actions.navigating(event->modifiers())) {
    fitted_ = false;
    drag_ = dragBySteps(start, [this](QPointF step) {
      view_.window.translate(view_.toPoint({}) - view_.toPoint(step));
    });
  } else if (start.y() > view_.plot.bottom()) {
    workspace_.playhead.stop();
    drag_ = {
        [this](QPointF at) { workspace_.playhead.setFrame(std::round(view_.toPoint(at).x())); }};
    drag_.moveTo(start);
  } else {
    workspace_.scene.beginGesture();
    drag_ = select(start, event->modifiers().testFlag(Qt::ShiftModifier));
  }
  update();
}

void CurvePane::mouseMoveEvent(QMouseEvent* event) {
  drag_.moveTo(event->position());
  update();
}

void CurvePane::mouseReleaseEvent(QMouseEvent* event) {
  drag_.finishAt(event->position());
  workspace_.scene.endGesture();
  update();
}

void CurvePane::mouseDoubleClickEvent(QMouseEvent* event) {
  const double frame = std::round(view_.toPoint(event->position()).x());
  for (const CurveChannel& channel : std::vector(view_.channels)) {
    const ParamValue value = channel.setting.at(frame);
    const QPointF onCurve = view_.toPixel({frame, componentsOf(value)[channel.component]});
    if (std::abs(onCurve.y() - event->position().y()) > kReachPixels) continue;
    channel.param.set("Key", channel.setting.withKey(frame, channel.param.allowed(value)));
    return;
  }
}

void CurvePane::wheelEvent(QWheelEvent* event) {
  const double factor = std::exp(-0.0012 * event->angleDelta().y());
  zoomAbout(event->position(), {factor, factor});
}

}  // namespace spindrift
