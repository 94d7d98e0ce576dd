#include "ui/delivery/delivery_commands.h"

#include <QFileDialog>
#include <QSettings>

#include "engine/core/text.h"
#include "engine/graph/edits.h"
#include "engine/graph/reference.h"
#include "engine/graph/subnets.h"
#include "engine/pipeline/staging.h"
#include "ui/delivery/delivery_dialogs.h"
#include "ui/graph/graph_edits.h"
#include "ui/look/banner.h"
#include "ui/look/strings.h"
#include "ui/state/auto_layout.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

constexpr const char* kBanner = "delivery";

void tell(Banners& banners, const QString& news) {
  banners.announce(kBanner, news.trimmed(), {{"Close"}}, Banners::Tone::News);
}

/// With an evaluator of its own: what a job needs is what is on the disk.
Submitted launch(const Registry& registry, const Document& document, const SubmitOptions& options,
                 const Observer& observer) {
  Evaluator evaluator(registry, size_t{1} << 28);
  evaluator.useDisk(cacheOptions());
  Submitted submitted = prepareJob(evaluator, cacheOptions(), document, options, observer);
  if (submitted.isNew) startJob(*submitted.job);
  return submitted;
}

}  // namespace

DeliveryCommands::DeliveryCommands(Workspace& workspace, Banners& banners, QSettings& settings,
                                   QWidget* window,
                                   std::function<void(const std::filesystem::path&)> onJob)
    : QObject(window),
      workspace_(workspace),
      banners_(banners),
      settings_(settings),
      window_(window),
      onJob_(std::move(onJob)),
      errand_(workspace, banners, kBanner) {
  workspace.actions.on("deliver.publish", this, [this] { publish(); });
  workspace.actions.on("deliver.reference", this, [this] { reference(); });
  workspace.actions.on("deliver.submit", this, [this] { submit(); });
}

void DeliveryCommands::publish() {
  workspace_.playhead.stop();
  const std::optional<PublishOrder> order = askToPublish(workspace_.scene, settings_, window_);
  if (!order) return;
  errand_.run(
      "Publishing…", [this, order = *order](const Request& request) -> std::function<void()> {
        Evaluator& evaluator = *workspace_.evaluator;
        const Published published = publishScene(evaluator, request, order.options);
        const QString news = toQt("Published " + published.folder().native() + ". ");
        try {
          if (order.followUp.any()) {
            const WorkArea area =
                makeWorkArea(evaluator, published, order.followUp, request.observer);
            SubmitOptions options = order.farm;
            options.targets = area.targets;
            const Submitted job =
                launch(evaluator.registry(), area.document, options, request.observer);
            return [this, job, news] { report(job, news); };
          }
        } catch (const Error& error) {
          return [this, text = news + "What was to follow has failed: " + toQt(error.what())] {
            banners_.announce(kBanner, text, {{"Close"}});
          };
        }
        return [this, news] { tell(banners_, news); };
      });
}

void DeliveryCommands::submit() {
  OpenScene& scene = workspace_.scene;
  workspace_.playhead.stop();
  const bool writes = std::ranges::any_of(
      scene.document().nodes, [](const auto& entry) { return isOutput(*entry.second); });
  if (writes && (scene.path().empty() || scene.isExample())) {
    Q_EMIT scene.refused("Save the scene first: what it delivers is written beside it.");
    return;
  }
  const std::optional<SubmitOrder> order = askToSubmit(scene, settings_, window_);
  if (!order) return;
  const auto addOutput = [&](const Document& document) {
    const std::string name = freeName(document, split(order->output->type, '.').back());
    return placeUnplacedNodes(addNode(document, name, *order->output));
  };
  if (order->output && !scene.edit("Add output", addOutput)) return;
  errand_.run("Planning the job…", [this, &registry = scene.registry(), file = scene.path(),
                                    options = order->options](const Request& request) {
    Document document = request.document;
    document.file = file;
    return [this, job = launch(registry, document, options, request.observer)] { report(job, ""); };
  });
}

void DeliveryCommands::report(const Submitted& submitted, const QString& before) {
  if (!submitted.job) return tell(banners_, before + "Everything is up to date.");
  if (!before.isEmpty()) tell(banners_, before);
  onJob_(submitted.job->folder());
}

void DeliveryCommands::reference() {
  OpenScene& scene = workspace_.scene;
  const QString start =
      settings_.value("referenced", toQt(scene.document().folder.native())).toString();
  const QString folder = QFileDialog::getExistingDirectory(window_, "Reference a Publish", start);
  if (folder.isEmpty()) return;
  settings_.setValue("referenced", folder);
  // The sea that a new scene starts with would only hide the publish, and be simulated beside it.
  const bool fresh = scene.path().empty() && !scene.modified();
  std::string name;
  const bool added = scene.edit("Reference", [&](const Document& before) {
    const Registry& registry = scene.registry();
    const Published published = findPublished(toPath(folder), 0);
    Document document = before;
    if (fresh) {
      const Document theirs = loadPublished(published, registry);
      document = {.fps = theirs.fps, .frames = theirs.frames};
    }
    Addition addition = addNodeAt(document, registry.at(kReferenceType), {}, scene.level());
    std::string wanted = published.publish.filename();
    std::ranges::replace(wanted, ':', '_');
    name = freeName(addition.document, pathIn(scene.level(), wanted));
    document = setParam(renameNode(addition.document, addition.nodes.front(), name), registry, name,
                        "path", {pathInScene(document, toPath(folder))});
    if (!fresh) return document;
    document = withReferencesFollowed(std::move(document), registry);
    if (const std::string result = document.link(name).node; document.find(result))
      document.display = result;
    return document;
  });
  if (!added) return;
  scene.select({name});
  if (!fresh) {
    Q_EMIT scene.informed(toQt("Wire from " + name + ", or press R over the graph to display it."));
  } else if (const auto cameras = cameraNodes(scene.document(), scene.registry());
             !cameras.empty()) {
    workspace_.viewer.lookThrough(cameras.front());
  }
}

}  // namespace spindrift
