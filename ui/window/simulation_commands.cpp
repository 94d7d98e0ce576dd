#include "ui/window/simulation_commands.h"

#include <QAction>
#include <numbers>

#include "engine/graph/lock.h"
#include "engine/graph/playback.h"
#include "engine/pipeline/autosim/splash_setup.h"
#include "ui/graph/spacing.h"
#include "ui/look/banner.h"
#include "ui/look/strings.h"
#include "ui/state/simulator.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

constexpr const char* kBanner = "simulation";

/// A voxel's growth that makes a simulation about four times as quick.
constexpr double kCoarsening = std::numbers::sqrt2;

std::vector<std::string> selectedBoats(const OpenScene& scene) {
  std::vector<std::string> boats = scene.selection();
  std::erase_if(boats, [&](const std::string& name) {
    return !scene.document().find(name) || !mayBeBoat(scene.document(), scene.registry(), name);
  });
  return boats;
}

}  // namespace

SimulationCommands::SimulationCommands(Workspace& workspace, Banners& banners, QObject* parent)
    : QObject(parent),
      workspace_(workspace),
      banners_(banners),
      errand_(workspace, banners, kBanner) {
  Simulator* simulator = workspace.simulator.get();
  workspace.actions.onToggle("sim.pause", this, false, [simulator](bool on) {
    if (on != simulator->paused()) simulator->setPaused(on);
  });
  connect(simulator, &Simulator::changed, this,
          [this, simulator] { workspace_.actions["sim.pause"]->setChecked(simulator->paused()); });
  workspace.actions.on("sim.lock", this, [this] { toggleLock(); });
  workspace.actions.on("sim.auto", this,
                       [this] { proposeAutoSim({.boats = selectedBoats(workspace_.scene)}); });
  workspace.actions.on("sim.splash", this, [this] { addSplash(); });
}

void SimulationCommands::toggleLock() {
  OpenScene& scene = workspace_.scene;
  const auto isSimulation = [&](const std::string& name) {
    const Node* node = scene.document().find(name);
    const NodeType* type = node ? scene.registry().find(node->type) : nullptr;
    return type && type->fold;
  };
  std::string node = scene.currentResult();
  const std::vector<std::string>& shown = workspace_.simulator->nodes();
  if (!isSimulation(node) && !shown.empty()) node = shown.front();
  const auto setLock = [&scene, node](const std::filesystem::path& file) {
    const auto edit = [&](const Document& document) {
      return withLock(document, scene.registry(), node, file);
    };
    if (!scene.edit(file.empty() ? "Unlock" : "Lock", edit)) return;
    Q_EMIT scene.informed(toQt(file.empty()
                                   ? node + " is unlocked. Its lock's files are left."
                                   : node + " is locked, in " + file.parent_path().string()));
  };
  if (!isSimulation(node)) {
    Q_EMIT scene.refused("Select a simulation to lock.");
  } else if (isLocked(scene.document().at(node))) {
    setLock({});
  } else if (scene.path().empty() || scene.isExample()) {
    Q_EMIT scene.refused("Save the scene first: a lock is kept beside it.");
  } else {
    errand_.run(toQt("Locking " + node + "…"),
                [this, node, setLock, folder = lockFolderOf(scene.path())](const Request& request) {
                  return [setLock, file = writeLock(*workspace_.evaluator, request, node, folder)] {
                    setLock(file);
                  };
                });
  }
}

void SimulationCommands::proposeAutoSim(const AutoSimOptions& options) {
  OpenScene& scene = workspace_.scene;
  // A banner's button is deleted as it is pressed, so what it does comes after.
  const auto later = [this](const auto& effect) { return [this, effect] { post(this, effect); }; };
  const auto again = [this, options](double factor) {
    AutoSimOptions next = options;
    next.coarseness *= factor;
    return [this, next] { proposeAutoSim(next); };
  };
  workspace_.playhead.stop();
  errand_.run("Auto-sim is reading the layout, and timing a trial…",
              [this, &scene, options, later, again](const Request& request) {
                const AutoSim plan = planAutoSim(*workspace_.evaluator, request, options);
                const AutoSimCost cost = measureAutoSim(scene.registry(), plan, request.observer);
                const auto add = [&scene, plan, layout = request.document, afresh = again(1)] {
                  if (!(scene.document() == layout)) return afresh();
                  scene.edit("Auto-Sim", [&](const Document& now) {
                    return withRowsInserted(plan.document, now, scene.registry());
                  });
                  scene.select({plan.regions.front()});
                };
                const std::vector<Banners::Button> buttons{{"Add Nodes", later(add)},
                                                           {"Coarser", later(again(kCoarsening))},
                                                           {"Finer", later(again(1 / kCoarsening))},
                                                           {"Cancel"}};
                return [this, buttons, text = toQt(describeAutoSim(plan, cost)).trimmed()] {
                  banners_.announce(kBanner, text, buttons, Banners::Tone::News);
                };
              });
}

void SimulationCommands::addSplash() {
  OpenScene& scene = workspace_.scene;
  const std::string character = scene.selection().empty() ? "" : scene.currentResult();
  if (!scene.document().find(character) ||
      !mayBeBoat(scene.document(), scene.registry(), character)) {
    Q_EMIT scene.refused("Select the character's mesh to add a splash to it.");
    return;
  }
  errand_.run("Finding where " + toQt(character) + " splashes…",
              [this, &scene, character](const Request& request) {
                return
                    [this, &scene, plan = planSplash(*workspace_.evaluator, request, {character}),
                     before = request.document] {
                      if (!(scene.document() == before)) return addSplash();
                      scene.edit("Add Splash", [&](const Document& now) {
                        return withRowsInserted(plan.document, now, scene.registry());
                      });
                      scene.select({plan.emitter});
                      Q_EMIT scene.informed(toQt(plan.note));
                    };
              });
}

}  // namespace spindrift
