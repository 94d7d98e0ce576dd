#include "ui/window/flipbook_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QRegularExpression>

#include "ui/look/strings.h"
#include "ui/state/param_edits.h"
#include "ui/state/views.h"
#include "ui/state/workspace.h"
#include "ui/window/output_dialog.h"

namespace spindrift {
namespace {

constexpr int kLongestSide = 16'384;
/// The size first offered is the largest that is no wider than this: enough to judge timing by.
constexpr int kReviewWidth = 1280;

Vec2i parseSize(const QString& text) {
  const auto match = QRegularExpression(R"(^\s*(\d+)\s*[xX×*, ]\s*(\d+)\s*$)").match(text);
  const Vec2i size(match.captured(1).toInt(), match.captured(2).toInt());
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > kLongestSide) {
    throw Error("the size is a width and a height of 1 to 16384 pixels, such as 960x540");
  }
  return size;
}

Vec2i resolutionOf(const Workspace& workspace, const std::string& camera, const Camera& view) {
  const Node* node = workspace.scene.document().find(camera);
  if (!node) return view.resolution;
  const auto set = node->params.find("resolution");
  if (set == node->params.end()) return Camera().resolution;
  const std::vector<double> size = componentsOf(set->second.at(workspace.playhead.frame()));
  return {static_cast<int>(size.at(0)), static_cast<int>(size.at(1))};
}

void offerSizes(QComboBox& box, const Vec2i& full) {
  box.clear();
  for (const int divisor : {4, 2, 1}) {
    box.addItem(
        QString("%1x%2").arg(std::max(full.x / divisor, 1)).arg(std::max(full.y / divisor, 1)));
    if (full.x / divisor <= kReviewWidth) box.setCurrentIndex(box.count() - 1);
  }
}

}  // namespace

std::optional<Flipbook> askForFlipbook(const Workspace& workspace, QWidget* parent,
                                       const Camera& view, const std::string& lastPath) {
  const OpenScene& scene = workspace.scene;
  const std::string stem = scene.path().empty() ? "untitled" : scene.path().stem().native();
  OutputDialog dialog(workspace, parent,
                      {"Flipbook",
                       {"Movie (*.mp4)", "Pictures (*.png)", "Linear, with passes (*.exr)"},
                       toQt(lastPath.empty() ? "flipbooks/" + stem + ".mp4" : lastPath),
                       true});
  auto *camera = new QComboBox, *size = new QComboBox, *water = new QComboBox;
  auto* plates = new QCheckBox("Show the camera's image plane");
  for (const std::string& node : cameraNodes(scene.document(), scene.registry())) {
    camera->addItem(toQt(node), toQt(node));
  }
  camera->addItem("The free camera", QString());
  camera->setCurrentIndex(camera->findData(toQt(workspace.viewer.camera())));
  const auto chosenCamera = [camera] { return camera->currentData().toString().toStdString(); };
  const auto fillSizes = [&] { offerSizes(*size, resolutionOf(workspace, chosenCamera(), view)); };
  size->setEditable(true);
  fillSizes();
  QObject::connect(camera, &QComboBox::currentIndexChanged, size, fillSizes);
  water->addItems({"Preview: quick, with no meshing", "Final: the mesh of every frame"});
  const std::optional<InspectionView> inspection = workspace.views->chosen();
  if (inspection) {
    water->addItem(toQt(nameOf(inspection->kind).title) + ": the viewport's view, with its legend");
    water->setCurrentIndex(2);
  }
  plates->setChecked(true);
  dialog.addRow("Camera", camera);
  dialog.addRow("Size", size);
  dialog.addRow("Water", water);
  dialog.addRow("Plate", plates);

  Flipbook flipbook;
  const bool accepted = dialog.ask([&](const std::string& pattern, std::vector<double> frames) {
    flipbook = {pattern,
                std::move(frames),
                {.camera = chosenCamera(),
                 .size = parseSize(size->currentText()),
                 .fidelity = water->currentIndex() == 0 ? Fidelity::Preview : Fidelity::Final,
                 .imagePlanes = plates->isChecked()}};
    if (flipbook.picture.camera.empty()) flipbook.picture.view = view;
    if (water->currentIndex() == 2) flipbook.picture.inspection = inspection;
    if (!isMovie(pattern)) requirePictureFormat(pattern);
    if (const auto problem = namingProblem(flipbook)) throw Error(*problem);
  });
  return accepted ? std::optional(flipbook) : std::nullopt;
}

}  // namespace spindrift
