#include "ui/window/main_window.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QFileDialog>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QVBoxLayout>

#include "engine/graph/registry.h"
#include "ui/delivery/delivery_commands.h"
#include "ui/delivery/farm_pane.h"
#include "ui/delivery/version_watch.h"
#include "ui/graph/graph_pane.h"
#include "ui/inspector/inspector_pane.h"
#include "ui/inspector/problem_list.h"
#include "ui/inspector/spreadsheet.h"
#include "ui/look/banner.h"
#include "ui/look/strings.h"
#include "ui/parameters/parameter_pane.h"
#include "ui/state/heap_trimmer.h"
#include "ui/state/review.h"
#include "ui/state/script_watch.h"
#include "ui/state/simulator.h"
#include "ui/state/workspace.h"
#include "ui/timeline/curve_pane.h"
#include "ui/timeline/gauge_pane.h"
#include "ui/timeline/simulation_pane.h"
#include "ui/timeline/timeline.h"
#include "ui/viewport/viewport.h"
#include "ui/window/exporter.h"
#include "ui/window/help.h"
#include "ui/window/scene_files.h"
#include "ui/window/simulation_commands.h"
#include "ui/window/status_bar.h"

namespace spindrift {
namespace {

constexpr QSize kFirstSize{1720, 1000};

}  // namespace

MainWindow::MainWindow(Workspace& workspace)
    : workspace_(workspace),
      settings_(toQt((workspace.userFolder / "editor.ini").native()), QSettings::IniFormat),
      banners_(new Banners),
      graph_(new GraphPane(workspace)),
      viewport_(new Viewport(workspace)),
      files_(std::make_unique<SceneFiles>(workspace, settings_, this, *banners_)),
      exporter_(new Exporter(workspace, this, [this] { return viewport_->camera(); })) {
  setAcceptDrops(true);
  new HeapTrimmer(this);
  auto* status = new StatusBar(workspace);
  status->addPermanentWidget(exporter_);
  setStatusBar(status);
  addToolBar(Qt::BottomToolBarArea, new Timeline(workspace));
  makeMenus();
  makeCentre();
  resize(kFirstSize.boundedTo(screen()->availableSize()));
  makePanes();
  bindCommands();
  restoreGeometry(settings_.value("geometry").toByteArray());
  firstLayout_ = saveState();
  restoreState(settings_.value("layout").toByteArray());

  connect(&workspace.scene, &OpenScene::changed, this, &MainWindow::followScene);
  connect(exporter_, &Exporter::finished, this, [this, status](const QString& text, bool failed) {
    status->say(text, failed);
    // Whoever left it to run will not be watching the status bar.
    failed ? banners_->announce("export", text, {{"Close"}}) : banners_->dismiss("export");
  });
  const auto survived = [this] { files_->autosave().markOpened(); };
  connect(viewport_, &Viewport::presented, files_.get(), survived);
  connect(&workspace.viewer, &Viewer::stateChanged, files_.get(), [this, survived] {
    if (workspace_.viewer.state() == Viewer::State::Failed) survived();
  });
}

MainWindow::~MainWindow() {
  // A field that loses the focus commits its text, which the panes must still be here to hear of.
  if (QWidget* field = focusWidget()) field->clearFocus();
}

void MainWindow::start(const std::filesystem::path& scene) {
  files_->start(scene);
  show();
  activateWindow();
  graph_->setFocus();
}

void MainWindow::makeMenus() {
  std::map<std::string_view, QMenu*> menus;
  for (const ActionSpec& spec : actionTable()) {
    QMenu*& menu = menus[spec.menu];
    if (!menu) menu = menuBar()->addMenu(toQt(spec.menu));
    if ((spec.flags & ActionSpec::StartsGroup) != 0) menu->addSeparator();
    menu->addAction(workspace_.actions[spec.id]);
    if (spec.id != "file.open") continue;
    QMenu* recent = menu->addMenu("Open Recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { files_->fillRecent(*recent); });
    files_->fillExamples(*menu->addMenu("Examples"));
  }
  windowMenu_ = menus.at("Window");
  windowMenu_->addSeparator();
}

void MainWindow::makeCentre() {
  auto* centre = new QWidget;
  auto* column = new QVBoxLayout(centre);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  QWidget* start = makeGettingStarted(workspace_);
  column->addWidget(banners_);
  column->addWidget(viewport_, 1);
  column->addWidget(start);
  setCentralWidget(centre);
  workspace_.actions.onToggle("help.start", this, settings_.value("getting_started", true).toBool(),
                              [this, start](bool on) {
                                start->setVisible(on);
                                settings_.setValue("getting_started", on);
                              });
}

QDockWidget* MainWindow::addPane(const QString& title, QWidget* pane) {
  auto* dock = new QDockWidget(title);
  dock->setObjectName(title);
  dock->setWidget(pane);
  addDockWidget(Qt::RightDockWidgetArea, dock);
  windowMenu_->addAction(dock->toggleViewAction());
  return dock;
}

void MainWindow::makePanes() {
  setDockOptions(AllowNestedDocks | AllowTabbedDocks);
  setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
  QDockWidget* parameters = addPane("Parameters", new ParameterPane(workspace_));
  QDockWidget* graph = addPane("Graph", graph_);
  tabifyDockWidget(graph, addPane("Curves", new CurvePane(workspace_)));
  tabifyDockWidget(graph, addPane("Spreadsheet", makeSpreadsheet(workspace_)));
  QDockWidget* problems = addPane("Problems", makeProblemList(workspace_));
  tabifyDockWidget(graph, problems);
  graph->raise();
  resizeDocks({parameters}, {std::clamp(width() * 3 / 10, 380, 520)}, Qt::Horizontal);
  resizeDocks({parameters, graph}, {height() * 12 / 25, height() * 11 / 25}, Qt::Vertical);
  connect(&workspace_.activity, &Activity::problemsChanged, problems, [this, problems] {
    const size_t count = workspace_.activity.problems().size();
    problems->setWindowTitle(count == 0 ? "Problems" : "Problems (" + countText(count) + ")");
  });
  addGauge();
  addInspector();
  addSimulation();
  addFarm();
  for (QDockWidget* dock : {parameters, graph}) {
    connect(workspace_.review.get(), &Review::revealed, dock, &QWidget::raise);
  }
  for (const char* id : {"graph.add", "graph.rename", "edit.find"}) {
    connect(workspace_.actions[id], &QAction::triggered, graph, &QWidget::raise);
  }
}

void MainWindow::addGauge() {
  QDockWidget* dock = addPane("Wave Gauge", new GaugePane(workspace_));
  // Under the picture, where its frames line up with the timeline's.
  setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  addDockWidget(Qt::BottomDockWidgetArea, dock);
  dock->hide();
  connect(workspace_.actions["view.gauge"], &QAction::triggered, dock, &QWidget::show);
  connect(&workspace_.gauge, &Gauge::moved, dock, [this, dock] {
    if (workspace_.gauge.place()) dock->raise();
  });
  // Closing the pane takes the gauge out of the water, which ends its work.
  connect(dock->toggleViewAction(), &QAction::toggled, dock, [this, dock](bool open) {
    if (open || !dock->isHidden()) return;
    workspace_.gauge.setPlace({});
    if (workspace_.actions["view.gauge"]->isChecked())
      workspace_.actions["view.handles"]->trigger();
  });
}

void MainWindow::addInspector() {
  QDockWidget* dock = addPane("Inspector", new InspectorPane(workspace_));
  // Across from the graph and the parameters, so that a finding can be seen in all three.
  addDockWidget(Qt::LeftDockWidgetArea, dock);
  dock->hide();
  workspace_.actions.onToggle("inspect.pane", dock, false, [this, dock](bool open) {
    dock->setVisible(open);
    workspace_.review->setWatched(Review::Watcher::Pane, open);
    if (!open) return;
    workspace_.playhead.stop();
    dock->raise();
  });
  connect(dock->toggleViewAction(), &QAction::toggled, dock,
          [this, dock] { workspace_.actions["inspect.pane"]->setChecked(!dock->isHidden()); });
}

void MainWindow::addSimulation() {
  QDockWidget* dock = addPane("Simulation", new SimulationPane(workspace_));
  addDockWidget(Qt::BottomDockWidgetArea, dock);
  dock->hide();
  new SimulationCommands(workspace_, *banners_, this);
  // It opens when one of the scene's simulations is first selected or displayed, and if it is
  // closed then, it stays so.
  const auto follow = [this, dock, had = std::make_shared<bool>()] {
    const std::vector<std::string>& nodes = workspace_.simulator->nodes();
    const bool has = !nodes.empty() &&
                     (*had || std::ranges::count(nodes, workspace_.scene.currentResult()) > 0 ||
                      std::ranges::count(nodes, workspace_.scene.document().display) > 0);
    if (has != std::exchange(*had, has)) dock->setVisible(has);
  };
  connect(workspace_.simulator.get(), &Simulator::changed, dock, follow);
  connect(&workspace_.scene, &OpenScene::selectionChanged, dock, follow);
}

void MainWindow::addFarm() {
  auto* pane = new FarmPane(workspace_);
  QDockWidget* dock = addPane("Farm", pane);
  addDockWidget(Qt::BottomDockWidgetArea, dock);
  tabifyDockWidget(findChild<QDockWidget*>("Simulation"), dock);
  dock->hide();
  new DeliveryCommands(workspace_, *banners_, settings_, this, [pane, dock](const auto& job) {
    dock->show();
    dock->raise();
    pane->follow(job);
  });
  new VersionWatch(workspace_, *banners_, this);
}

void MainWindow::bindCommands() {
  Actions& actions = workspace_.actions;
  actions.on("file.import", this, [this] { chooseImport(); });
  actions.on("file.quit", this, [this] { close(); });
  actions.on("edit.undo", this, [this] { workspace_.scene.undo(); });
  actions.on("edit.redo", this, [this] { workspace_.scene.redo(); });
  actions.on("edit.stop", this, [this] { stop(); });
  new ScriptWatch(workspace_, this);
  actions.on("edit.refresh", this, [this] {
    Q_EMIT workspace_.scene.resultsChanged();
    workspace_.simulator->refresh();
    workspace_.viewer.refresh();
  });
  actions.onToggle("edit.pause", this, false, [this](bool on) {
    workspace_.viewer.setPaused(on);
    if (!on) banners_->dismiss("paused");
  });
  actions.on("window.reset", this, [this] { restoreState(firstLayout_); });
  actions.on("help.keys", this, [this] { showKeys(this); });
}

void MainWindow::stop() {
  if (workspace_.scene.inGesture()) return workspace_.scene.cancelGesture();
  // Fluid playback is all that there is to stop: the frame that it stops on should be finished.
  const bool onlyPlaying = workspace_.playhead.playing() && !workspace_.viewer.stale() &&
                           workspace_.activity.working().empty();
  workspace_.playhead.stop();
  if (!onlyPlaying) Q_EMIT workspace_.activity.stopRequested();
}

void MainWindow::chooseImport() {
  QStringList filters, patterns;
  for (const NodeType& type : workspace_.scene.registry().types) {
    for (const ParamSpec& spec : type.params) {
      if (spec.filter.empty() || filters.contains(toQt(spec.filter))) continue;
      filters << toQt(spec.filter);
      patterns << filters.last().section('(', 1).section(')', 0, 0);
    }
  }
  filters.prepend("All that can be read (" + patterns.join(' ') + ")");
  const QString file = QFileDialog::getOpenFileName(
      this, "Import", toQt(workspace_.scene.document().folder.native()), filters.join(";;"));
  if (!file.isEmpty()) graph_->importFile(toPath(file));
}

void MainWindow::followScene() {
  const OpenScene& scene = workspace_.scene;
  setWindowTitle(scene.title() + (scene.modified() ? "*" : "") + " – Spindrift");
  const auto name = [this](const char* id, const QString& step) {
    QAction* action = workspace_.actions[id];
    action->setEnabled(!step.isEmpty());
    action->setText(action->iconText() + ' ' + withoutMnemonics(step) + '\t' +
                    action->text().section('\t', -1));
  };
  name("edit.undo", scene.undoLabel());
  name("edit.redo", scene.redoLabel());
}

void MainWindow::closeEvent(QCloseEvent* event) {
  graph_->setFocus();  // Commits whatever was being typed.
  if (!exporter_->mayClose() || !files_->mayClose()) return event->ignore();
  settings_.setValue("geometry", saveGeometry());
  settings_.setValue("layout", saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->hasUrls()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  for (const QUrl& url : event->mimeData()->urls()) {
    if (!url.isLocalFile()) continue;
    // Later, so that a question about unsaved work does not hold up the program it came from.
    post(this, [this, path = toPath(url.toLocalFile())] {
      path.extension() == ".spin" ? files_->open(path) : graph_->importFile(path);
    });
  }
  event->acceptProposedAction();
}

}  // namespace spindrift
