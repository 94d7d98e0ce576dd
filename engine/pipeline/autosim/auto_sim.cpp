#include "engine/pipeline/autosim/auto_sim.h"

#include <fmt/core.h>

#include "engine/graph/wiring.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/ocean/ocean.h"
#include "engine/pipeline/autosim/additions.h"
#include "engine/pipeline/autosim/buoyancy.h"
#include "engine/pipeline/autosim/layout.h"
#include "engine/pipeline/staging.h"

namespace spindrift {
namespace {

/// Voxels along a boat, unless its region would then have more cells than this.
constexpr double kVoxelsAlong = 56, kMostCells = 6e5;

/// The hull and this part of its length round it lie in the region's core, which is the part of its
/// width that neither its absorbing zones nor a blend's reach.
constexpr double kClearance = 0.1, kCore = 0.56;

/// A region lies astern by this part of the boat's length, if the boat keeps one course.
constexpr double kAstern = 0.12;

/// A hull stirs the water at a small part of its own speed, and in few cells, so its whitewater
/// starts at this Froude number and is this much denser, and finer.
constexpr double kSprayFroude = 0.035, kSprayAmount = 5, kSpraySize = 0.55;

using Inputs = decltype(Node::inputs);

std::vector<double> listOf(const Vec3d& v, int figures) {
  return {rounded(v.x, figures), rounded(v.y, figures), rounded(v.z, figures)};
}

std::vector<Link> wiresFrom(const std::vector<std::string>& nodes) {
  std::vector<Link> wires;
  wires.reserve(nodes.size());
  for (const std::string& node : nodes) wires.push_back({node});
  return wires;
}

/// A boat's region: from the middle of the boat on the level, and from still water in height.
struct Berth {
  Box3d box;
  double hullLength = 0, voxelSize = 0, preRoll = 0;
  Box3d swept;  ///< all that the box passes through, in the world
};

class Planner {
 public:
  Planner(Evaluator& evaluator, const Request& request, const AutoSimOptions& options)
      : evaluator_(evaluator),
        registry_(evaluator.registry()),
        request_(request),
        options_(options),
        layout_(readLayout(evaluator, request, options.boats)),
        plan_{request.document} {}

  AutoSim run() && {
    for (const std::string& boat : layout_.boats) {
      hulls_.push_back(addBuoyancy(plan_, evaluator_, request_, boat, layout_.sea));
    }
    const std::string ocean = addWakes();
    for (size_t i = 0; i < hulls_.size(); ++i) addRegion(i, ocean);
    const std::string blend =
        addTo(plan_, "blend",
              {"water.blend", {}, {{"ocean", {{ocean}}}, {"regions", wiresFrom(plan_.regions)}}});
    redirect(kKindOf<Surface>, existingOcean_, blend);
    show(addMesh(blend));
    return std::move(plan_);
  }

 private:
  Request at(double frame) const { return {plan_.document, frame, request_.observer}; }

  /// Gives the layout's own inputs of a kind another source.
  void redirect(std::string_view kind, const std::string& from, const std::string& to) {
    for (const auto& [name, node] : request_.document.nodes) {
      if (dependsOn(plan_.document, to, name)) continue;
      for (const InputSpec& input : registry_.at(node->type).inputs) {
        if (input.kind != kind || !node->inputs.contains(input.name)) continue;
        plan_.document = changeNode(std::move(plan_.document), name, [&](Node& changed) {
          std::ranges::replace(changed.inputs[input.name], from, Link{to}, &Link::node);
        });
      }
    }
  }

  /// Returns the ocean with every wake in it. Those that the layout has are kept.
  std::string addWakes() {
    const Document& document = request_.document;
    existingOcean_ = layout_.sea;
    for (const auto& [name, node] : document.nodes) {
      if (kindOf(document, registry_, {name}) == kKindOf<Ocean> && !node->bypassed &&
          dependsOn(document, name, existingOcean_) &&
          std::ranges::any_of(shownNodes(document), [&](const auto& shown) {
            return dependsOn(document, shown, name);
          })) {
        existingOcean_ = name;
      }
    }
    std::vector<Link> oceans{{existingOcean_}};
    for (size_t i = 0; i < hulls_.size(); ++i) {
      const bool hasWake = std::ranges::any_of(document.nodes, [&](const auto& entry) {
        return entry.second->type == "ocean.wake" && dependsOn(document, entry.first, hulls_[i]) &&
               dependsOn(document, existingOcean_, entry.first);
      });
      if (hasWake) continue;
      const Node wake{"ocean.wake", {}, {{"ocean", {{layout_.sea}}}, {"hull", {{hulls_[i]}}}}};
      oceans.push_back({addTo(plan_, layout_.boats[i] + "_wake", wake), "wake"});
    }
    if (oceans.size() == 1 || (oceans.size() == 2 && existingOcean_ == layout_.sea))
      return oceans.back().node;
    return addTo(plan_, "sea_with_wakes", {"ocean.add", {}, {{"oceans", oceans}}});
  }

  Berth berthFor(const std::string& hull) {
    const auto [first, last] = plan_.document.frames;
    const auto poses = posesOf(evaluator_, at(first), hull);
    const double length = lengthOf(*poses.front());
    double waves = 0;
    for (const double frame : {first, std::round((first + last) / 2), last}) {
      waves =
          std::max(waves, greatestHeight(*evaluator_.evaluate<Ocean>(at(frame), {layout_.sea})));
    }
    Berth berth{.hullLength = length};
    Box3d path;
    Vec3d course(0), before(0);
    for (const auto& pose : poses) {
      const Vec3d middle = pose->bounds().center() * Vec3d(1, 0, 1);
      if (!path.isEmpty() && (middle - before).length() > 0.02 * length)
        course += (middle - before).normalized();
      path.extendBy(before = middle);
      for (const Vec3d& p : pose->positions) {
        if (p.y < waves + 0.1 * length) berth.box.extendBy(p - middle);
      }
    }
    if (berth.box.isEmpty()) throw Error("it never comes near the water").atNode(hull);
    const Vec3d astern = course * (-kAstern * length / (static_cast<double>(poses.size()) - 1));
    berth.box.extendBy(Box3d(berth.box.min + astern * 2.0, berth.box.max + astern * 2.0));
    const Vec3d middle = berth.box.center(),
                half = (berth.box.size() / 2 + Vec3d(kClearance * length)) / kCore;
    berth.box = {
        {middle.x - half.x, std::min(berth.box.min.y, -waves) - 0.2 * length, middle.z - half.z},
        {middle.x + half.x, waves + 0.15 * length, middle.z + half.z}};
    berth.swept = {path.min + berth.box.min, path.max + berth.box.max};
    const Vec3d size = berth.box.size();
    const double suited =
        std::max(length / kVoxelsAlong, std::cbrt(size.x * size.y * size.z / kMostCells));
    berth.voxelSize = options_.voxelSize.value_or(rounded(options_.coarseness * suited, 2));
    // A boat that starts with a jerk on the first frame would only lie still through a pre-roll.
    const auto placeAt = [&](double frame) {
      return evaluator_.evaluate<Mesh>(at(frame), {hull})->bounds().center() * Vec3d(1, 0, 1);
    };
    const Vec3d coming = placeAt(first) - placeAt(first - 1),
                going = placeAt(first + 1) - placeAt(first);
    berth.preRoll =
        coming.length() > 0.5 * going.length() && going.length() * plan_.document.fps > 0.2
            ? kLeadIn
            : 0;
    return berth;
  }

  void addRegion(size_t index, const std::string& ocean) {
    const std::string &boat = layout_.boats[index], &hull = hulls_[index];
    const Berth berth = berthFor(hull);
    std::vector<std::string> colliders{hull}, others = layout_.scenery;
    std::ranges::copy_if(hulls_, std::back_inserter(others),
                         [&](const std::string& other) { return other != hull; });
    for (const std::string& other : others) {
      const auto reaches = [&](const auto& pose) {
        return std::ranges::any_of(pose->triangles, [&](const Triangle& t) {
          Box3d face;
          for (const uint32_t i : t) face.extendBy(pose->positions[i]);
          return face.intersects(berth.swept);
        });
      };
      auto poses = posesOf(evaluator_, at(0), other);
      poses.erase(std::unique(poses.begin(), poses.end()), poses.end());
      if (std::ranges::any_of(poses, reaches)) colliders.push_back(other);
    }
    const std::vector<double> size = listOf(berth.box.size(), 3);
    const Vec3d center = berth.box.center();
    const auto tidy = [&](double x) { return std::abs(x) < berth.voxelSize ? 0 : x; };
    const std::string region = addTo(
        plan_, boat + "_region",
        {"liquid.region",
         {{"center", {listOf({tidy(center.x), center.y, tidy(center.z)}, 3)}},
          {"size", {size}},
          {"voxel_size", {berth.voxelSize}},
          {"pre_roll", {berth.preRoll}}},
         {{"ocean", {{layout_.sea}}}, {"follow", {{hull}}}, {"colliders", wiresFrom(colliders)}}});
    plan_.regions.push_back(region);
    const double leastSpeed = rounded(kSprayFroude * std::sqrt(kGravity * berth.hullLength), 2);
    sprays_.push_back(
        addTo(plan_, boat + "_whitewater",
              {"liquid.whitewater",
               {{"least_speed", {leastSpeed}},
                {"amount", {kSprayAmount}},
                {"size", {kSpraySize}},
                {"pre_roll", {berth.preRoll}}},
               {{"liquid", {{region}}}, {"ocean", {{ocean}}}, {"colliders", {{hull}}}}}));
    const char* motion = hull != boat                     ? "is floated along its course"
                         : isAfloat(plan_.document, boat) ? "floats already"
                                                          : "keeps its own motion";
    plan_.notes.push_back(fmt::format("{} {}, in a region of {} × {} × {} m with voxels of {} m.",
                                      boat, motion, size[0], size[1], size[2], berth.voxelSize));
  }

  /// Returns the surface that is now meshed, which the layout may have shown itself.
  std::string addMesh(const std::string& blend) {
    std::string surface = blend;
    for (const auto& [name, node] : request_.document.nodes) {
      if (node->bypassed || !dependsOn(plan_.document, name, surface)) continue;
      if (kindOf(plan_.document, registry_, {name}) == kKindOf<Surface>) surface = name;
    }
    for (const auto& [name, node] : request_.document.nodes) {
      const bool isLater = plan_.mesh.empty() || dependsOn(plan_.document, name, plan_.mesh);
      if (isLater && mesherOf(plan_.document, registry_, name) &&
          dependsOn(plan_.document, name, blend))
        plan_.mesh = name;
    }
    if (!plan_.mesh.empty()) return surface;
    std::vector<std::string> cameras = cameraNodes(request_.document, registry_);
    if (cameras.empty()) {
      const auto hull = evaluator_.evaluate<Mesh>(at(plan_.document.frames[0]), {hulls_.front()});
      const Vec3d middle = hull->bounds().center() * Vec3d(1, 0, 1);
      const Vec3d eye = middle + Vec3d(0.8, 0.8, 2.2) * lengthOf(*hull);
      cameras = {
          addTo(plan_, "cam",
                {"camera", {{"position", {listOf(eye, 6)}}, {"look_at", {listOf(middle, 6)}}}})};
    }
    plan_.mesh =
        addTo(plan_, "mesh",
              {"water.mesh", {}, {{"surface", {{surface}}}, {"camera", {{cameras.front()}}}}});
    return surface;
  }

  /// Displays a merge of what the layout showed, with the new water and boats in place of the old.
  void show(const std::string& surface) {
    Inputs inputs;
    const auto isReplaced = [&](const std::string& node) {
      return dependsOn(plan_.document, surface, node) &&
             registry_.suits(kindOf(plan_.document, registry_, {node}), kKindOf<Surface>);
    };
    for (const auto& [link, kind] : shownSources(request_.document, registry_)) {
      const bool isScenery = std::ranges::count(layout_.scenery, link.node) > 0;
      if (std::ranges::count(layout_.boats, link.node) > 0 || (isReplaced(link.node) && !isScenery))
        continue;
      for (const InputSpec& input : registry_.at("shot.merge").inputs) {
        if (!registry_.suits(kind, input.kind) || (isScenery && input.kind != kKindOf<Mesh>))
          continue;
        inputs[input.name].push_back(link);
        break;
      }
    }
    std::vector<Link>& meshes = inputs["meshes"];
    for (const auto& nodes : {std::vector{plan_.mesh}, hulls_, sprays_}) {
      for (const std::string& node : nodes) {
        if (std::ranges::count(meshes, node, &Link::node) == 0) meshes.push_back({node});
      }
    }
    displayMerge(plan_, request_.document, inputs);
  }

  Evaluator& evaluator_;
  const Registry& registry_;
  const Request& request_;
  const AutoSimOptions& options_;
  Layout layout_;
  AutoSim plan_;
  std::string existingOcean_;                ///< the sea with any wakes that the layout gave it
  std::vector<std::string> hulls_, sprays_;  ///< one of each for every boat
};

}  // namespace

AutoSim planAutoSim(Evaluator& evaluator, const Request& request, const AutoSimOptions& options) {
  for (const std::string& node : shownNodes(request.document)) evaluator.key(request, node);
  return Planner(evaluator, request, options).run();
}

}  // namespace spindrift
