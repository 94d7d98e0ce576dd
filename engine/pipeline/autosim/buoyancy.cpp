#include "engine/pipeline/autosim/buoyancy.h"

#include <ranges>

#include "engine/bodies/dynamics.h"
#include "engine/geometry/level.h"
#include "engine/graph/wiring.h"
#include "engine/nodes/kinds.h"
#include "engine/ocean/wake/immersion.h"
#include "engine/pipeline/autosim/additions.h"
#include "engine/pipeline/autosim/layout.h"

namespace spindrift {
namespace {

constexpr double kSecondsBetweenKeys = 0.25;

/// Enough to keep a boat with a mast upright.
constexpr double kBallast = 0.6;

Vec2d centroidOf(const Mesh& mesh) {
  Vec2d sum(0);
  for (const Vec3d& p : mesh.positions) sum += level(p);
  return sum / static_cast<double>(mesh.positions.size());
}

/// The course that best takes `rest` to `now`, for the point `center` of the first.
Course courseOf(const Mesh& rest, const Mesh& now, const Vec3d& center) {
  const Vec2d from = centroidOf(rest), to = centroidOf(now);
  Vec2d turn(0);
  for (size_t i = 0; i < rest.positions.size(); ++i) {
    const Vec2d a = level(rest.positions[i]) - from, b = level(now.positions[i]) - to;
    turn += Vec2d(a.dot(b), a.cross(b));
  }
  turn.normalize();
  const Vec2d arm = level(center) - from;
  return {to + turn * arm.x + Vec2d(-turn.y, turn.x) * arm.y, degrees(std::atan2(turn.y, turn.x))};
}

/// Degrees: along the mesh's long axis, at the end that leads.
double bowOf(const Mesh& mesh, const Vec2d& way) {
  const Vec2d middle = centroidOf(mesh);
  Vec2d moment(0);
  for (const Vec3d& point : mesh.positions) {
    const Vec2d p = level(point) - middle;
    moment += Vec2d(p.x * p.x - p.y * p.y, 2 * p.x * p.y);
  }
  const double axis = std::atan2(moment.y, moment.x) / 2;
  return std::round(degrees(axis) + (way.dot({std::cos(axis), std::sin(axis)}) < 0 ? 180 : 0));
}

/// The transforms that place a boat, last first, and then the node that gives its shape.
std::vector<std::string> placingOf(const Document& document, const Registry& registry,
                                   const std::string& boat) {
  std::vector<std::string> chain{boat};
  while (document.at(chain.back()).type == "transform") {
    chain.push_back(liveWires(document, registry, document.at(chain.back()), "mesh").at(0).node);
  }
  return chain;
}

bool isKeyed(const Node& node) {
  return std::ranges::any_of(node.params,
                             [](const auto& entry) { return !entry.second.keys.empty(); });
}

/// The boat as it lies on the first frame. Each node from the first keyed one on is copied, less
/// keys.
std::string addRestPose(AutoSim& plan, const std::vector<std::string>& chain) {
  std::string last;
  bool copies = false;
  for (const std::string& name : std::views::reverse(chain)) {
    const Node& node = plan.document.at(name);
    copies = copies || isKeyed(node);
    if (!copies) {
      last = name;
      continue;
    }
    Node still{node.type, {}, node.inputs};
    if (!last.empty()) still.inputs = {{"mesh", {{last}}}};
    for (const auto& [param, setting] : node.params)
      still.params[param] = {setting.at(plan.document.frames[0])};
    last = addTo(plan, name + "_at_rest", std::move(still));
  }
  return last;
}

bool canBeFloated(Evaluator& evaluator, const Request& layout,
                  const std::vector<std::string>& chain) {
  const auto poses = posesOf(evaluator, layout, chain.front());
  const Box3d first = poses.front()->bounds();
  const double length = lengthOf(*poses.front());
  const bool stays = std::ranges::all_of(poses, [&](const auto& pose) {
    return pose->positions.size() == poses.front()->positions.size() && pose->bounds().max.y > 0 &&
           std::abs(pose->bounds().center().y - first.center().y) < 0.2 * length;
  });
  if (!stays || isKeyed(layout.document.at(chain.back()))) return stays;
  const auto shapes = posesOf(evaluator, layout, chain.back());
  return std::ranges::all_of(shapes, [&](const auto& shape) {
    return (centroidOf(*shape) - centroidOf(*shapes.front())).length() < 0.1 * lengthOf(*shape);
  });
}

/// Keys the position and heading of a body.float, from before its region starts to past the end.
void keyCourse(Node& body, Evaluator& evaluator, const Request& layout, const std::string& boat,
               const Mesh& rest, const Vec3d& center) {
  const Document& document = layout.document;
  const auto [first, last] = document.frames;
  const auto courseAt = [&](double frame) {
    const auto pose = evaluator.evaluate<Mesh>({document, frame, layout.observer}, {boat});
    return courseOf(rest, *pose, center);
  };
  const double stride = std::max(std::round(kSecondsBetweenKeys * document.fps), 1.0);
  std::vector<std::pair<double, Course>> keys;
  for (int i = 0; keys.empty() || keys.back().first < last; ++i) {
    const double frame = std::min(first + i * stride, last);
    Course course = courseAt(frame);
    if (i > 0)
      course.heading -= 360 * std::round((course.heading - keys.back().second.heading) / 360);
    keys.emplace_back(frame, course);
  }
  const Vec2d way = courseAt(first + 1).position - keys.front().second.position;
  const double bow = bowOf(rest, keys[std::min<size_t>(keys.size() - 1, 4)].second.position -
                                     keys.front().second.position);
  // Smooth keys would ease in and out, so the course runs straight on past both ends.
  const Vec2d onward = keys.back().second.position - courseAt(last - 1).position;
  keys.emplace_back(last + stride, Course{keys.back().second.position + onward * stride,
                                          keys.back().second.heading});
  const double lead = std::ceil(4 * kLeadIn * document.fps);
  keys.insert(keys.begin(), {first - lead, Course{keys.front().second.position - way * lead, 0}});

  Param position{std::vector{0.0, 0.0, 0.0}}, heading{bow};
  const auto tidy = [](double value) { return std::round(1e4 * value) / 1e4 + 0.0; };
  for (const auto& [frame, course] : keys) {
    const Vec2d moved = course.position - level(center);
    const Ease ease = frame < first ? Ease::Linear : Ease::Smooth;
    position.keys.push_back({frame, {tidy(moved.x), 0, tidy(moved.y)}, ease});
    heading.keys.push_back({frame, {tidy(bow + course.heading)}, ease});
  }
  for (Param* param : {&position, &heading}) {
    const auto isAsFirst = [&](const Keyframe& key) {
      return key.value == param->keys.front().value;
    };
    if (std::ranges::all_of(param->keys, isAsFirst)) param->keys.clear();
  }
  body.params.insert(
      {{"follow_path", {true}}, {"bow", {bow}}, {"position", position}, {"heading", heading}});
}

}  // namespace

std::string addBuoyancy(AutoSim& plan, Evaluator& evaluator, const Request& layout,
                        const std::string& boat, const std::string& sea) {
  const std::vector<std::string> chain = placingOf(layout.document, evaluator.registry(), boat);
  if (isAfloat(layout.document, boat) || !canBeFloated(evaluator, layout, chain)) return boat;
  const auto rest = evaluator.evaluate<Mesh>(
      {layout.document, layout.document.frames[0], layout.observer}, {boat});
  Hull hull;
  layout.observer.watch(boat, [&](const Progress& progress) {
    hull = makeHull(*rest, {.ballast = kBallast}, progress);
  });
  const double length = lengthOf(*rest);
  const double sunk =
      immerse(rest->positions, rest->triangles, centroidOf(*rest), length / 256, length).volume();
  // A model that stands on y = 0 says nothing of its draft.
  const double share = sunk > 0.02 * hull.volume ? std::min(sunk / hull.volume, 0.95) : 0.3;

  Node body{"body.float",
            {{"density", {rounded(kSeaDensity * share, 3)}}, {"ballast", {kBallast}}},
            {{"mesh", {{addRestPose(plan, chain)}}}, {"ocean", {{sea}}}}};
  keyCourse(body, evaluator, layout, boat, *rest, hull.center);
  return addTo(plan, boat + "_afloat", std::move(body));
}

}  // namespace spindrift
