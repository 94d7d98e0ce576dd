// The editor's window: the viewport in the middle, and panes docked round it.
#pragma once

#include <QMainWindow>
#include <QSettings>
#include <filesystem>
#include <memory>

namespace spindrift {

class Banners;
class Exporter;
class GraphPane;
class SceneFiles;
class Viewport;
struct Workspace;

class MainWindow : public QMainWindow {
 public:
  /// The workspace must outlive it.
  explicit MainWindow(Workspace& workspace);
  ~MainWindow() override;

  /// Shows the window, playing a scene, or a new one if the path is empty.
  void start(const std::filesystem::path& scene);

  GraphPane& graph() const { return *graph_; }
  Viewport& viewport() const { return *viewport_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void makeMenus();
  void makeCentre();
  void makePanes();
  void addGauge();
  void addInspector();
  void addSimulation();
  void addFarm();
  /// Docks a pane, and lists it in the Window menu.
  QDockWidget* addPane(const QString& title, QWidget* pane);
  void bindCommands();
  void stop();
  void chooseImport();
  void followScene();

  Workspace& workspace_;
  QSettings settings_;
  Banners* banners_;
  GraphPane* graph_;
  Viewport* viewport_;
  std::unique_ptr<SceneFiles> files_;
  Exporter* exporter_;
  QMenu* windowMenu_ = nullptr;
  QByteArray firstLayout_;
};

}  // namespace spindrift
