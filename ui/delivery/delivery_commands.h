// The commands of the Deliver menu. Publishing and planning work in the background.
#pragma once

#include <QObject>
#include <filesystem>

#include "ui/state/errand.h"

class QSettings;

namespace spindrift {

struct Submitted;

class DeliveryCommands : public QObject {
 public:
  /// `onJob` is told the folder of each job that has been submitted.
  DeliveryCommands(Workspace& workspace, Banners& banners, QSettings& settings, QWidget* window,
                   std::function<void(const std::filesystem::path&)> onJob);

 private:
  void publish();
  void submit();
  void reference();
  void report(const Submitted& submitted, const QString& before);

  Workspace& workspace_;
  Banners& banners_;
  QSettings& settings_;
  QWidget* window_;
  std::function<void(const std::filesystem::path&)> onJob_;
  Errand errand_;
};

}  // namespace spindrift
