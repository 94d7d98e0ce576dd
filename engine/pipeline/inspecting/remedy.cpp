#include "engine/pipeline/inspecting/remedy.h"

namespace spindrift {
namespace {

/// Gathers remedies. One for a parameter that a node does not have is passed over, so a node of a
/// new type is served by the rows whose parameters it shares.
class Prescriber {
 public:
  explicit Prescriber(const Case& given)
      : case_(given), flaw_(given.flaw), source_(given.nodeAt(flaw_.slot)) {}

  Remedies prescribe() && {
    using enum Symptom;
    switch (flaw_.symptom) {
      case Overturned:
        remedies_ = foldRemedies(case_);
        break;
      case Slip:
        remedies_ = flickerRemedies(case_);
        break;
      case LevelStep:
        forLevelStep();
        break;
      case WaveStep:
        forWaveStep();
        break;
      case LostWaves:
        forLostWaves();
        break;
      case LostPart:
      case CoarsePart:
      case Sheet:
      case Gap:
      case Speck:
      case Bubble:
        forSmallPart();
        break;
      default:
        forVolume();
    }
    if (remedies_.empty()) remedies_.push_back({source_});
    return std::move(remedies_);
  }

 private:
  void set(const std::string& node, const std::string& param, double value, std::string advice) {
    if (case_.has(node, param))
      remedies_.push_back(case_.change(node, param, {value}, std::move(advice)));
  }

  /// Adds to one component, or with an axis of -1 to all.
  void add(const std::string& node, const std::string& param, int axis, double amount,
           std::string advice) {
    if (!case_.has(node, param)) return;
    std::vector<double> values = case_.numbers(node, param);
    for (int i = 0; i < std::ssize(values); ++i) {
      if (axis < 0 || i == axis || values.size() == 1) values[i] += amount;
    }
    remedies_.push_back(case_.change(node, param, values, std::move(advice)));
  }

  void turnOn(const std::string& node, const std::string& param, std::string advice) {
    if (case_.has(node, param)) remedies_.push_back({node, param, std::move(advice), Param{true}});
  }

  void name(const std::string& node, const std::string& param, std::string advice) {
    if (case_.has(node, param)) remedies_.push_back({node, param, std::move(advice)});
  }

  const std::string& blend() const { return case_.nodeAt(case_.examination.parents[flaw_.slot]); }

  /// The region's own node, then the first operand of each in turn.
  std::vector<std::string> regionChain() const {
    std::vector<std::string> chain{source_};
    const std::vector<int>& parents = case_.examination.parents;
    for (int slot = flaw_.slot + 1; slot < std::ssize(parents) && parents[slot] == slot - 1;
         ++slot) {
      chain.push_back(case_.nodeAt(slot));
    }
    return chain;
  }

  void forLevelStep() {
    const double step = flaw_.measured;
    const std::string advice = step > 0 ? "Lower it to the sea." : "Raise it to the sea.";
    // A setting that lifts the region by about the step is its cause, and goes back to 0.
    const auto undo = [&](const std::string& node, const std::string& param, int axis,
                          double least) {
      if (!case_.has(node, param)) return;
      const std::vector<double> values = case_.numbers(node, param);
      const double lift = values[std::min<size_t>(axis, values.size() - 1)];
      if (lift / step < least) return;
      add(node, param, axis, std::abs(lift / step - 1) < 0.15 ? -lift : -step, advice);
    };
    constexpr double kAny = -std::numeric_limits<double>::infinity();
    undo(blend(), "height_offset", 0, 0.5);
    const std::vector<std::string> chain = regionChain();
    for (const double least : {0.5, kAny}) {
      for (const std::string& node : chain) {
        undo(node, "translate", 1, least);
        undo(node, "offset", 1, least);
        if (least > 0) undo(node, "distance", 0, least);
      }
    }
    turnOn(blend(), "match_level", "Have the blend bring it to the sea's level.");
  }

  void forWaveStep() {
    if (case_.number(blend(), "width") == 0) {
      name(regionChain().back(), "path", "Simulate it from this sea, at this place and time.");
    }
    for (const double margin : {1.0, 1.5}) {
      set(blend(), "width", margin * flaw_.wanted, "A wider zone joins them gently.");
    }
    turnOn(blend(), "match_level", "Have the blend bring it to the sea's level.");
  }

  void forLostWaves() {
    const MeshSettings& settings = case_.examination.origin.settings;
    const std::string& mesher = case_.examination.mesher;
    const bool floored = flaw_.measured <= 1.01 * settings.voxelSize;
    for (int halvings = 0; halvings < 3; ++halvings) {
      const double ratio = std::ldexp(flaw_.wanted / flaw_.measured, -halvings);
      set(mesher, floored ? "voxel_size" : "cell_pixels",
          ratio * (floored ? settings.voxelSize : settings.cellPixels), "Finer cells carry them.");
    }
  }

  void resize(const Suspect& suspect) {
    const std::string& node = case_.nodeAt(suspect.slot);
    const std::string advice = suspect.growth > 0 ? "Make it larger." : "Make it smaller.";
    if (case_.has(node, "scale")) {
      std::vector<double> scale = case_.numbers(node, "scale");
      const double least = std::ranges::min(scale, {}, [](double s) { return std::abs(s); });
      for (double& s : scale) s *= s == least ? flaw_.wanted / flaw_.measured : 1;
      return remedies_.push_back(case_.change(node, "scale", scale, "Shrink it less."));
    }
    if (case_.has(node, "distance")) {
      const double distance = case_.number(node, "distance");
      add(node, "distance", 0, suspect.growth, "Offset it less.");
      return set(node, "distance", distance / 4, "Offset it less.");
    }
    if (case_.has(node, "voxel_size")) {
      if (case_.has(node, "thickness") && case_.number(node, "thickness") > 0) {
        add(node, "thickness", 0, 2 * suspect.growth, "Make it thicker.");
      }
      return;
    }
    for (const double margin : {1.0, 2.0}) {
      add(node, "radius", 0, margin * suspect.growth, advice);
      resizeSides(node, suspect.axis, 2 * margin * suspect.growth, advice);
    }
  }

  /// What is small all round grows only where it falls short, so that a rod keeps its length.
  void resizeSides(const std::string& node, int axis, double amount, const std::string& advice) {
    if (axis >= 0 || amount < 0 || !case_.has(node, "size"))
      return add(node, "size", axis, amount, advice);
    std::vector<double> sides = case_.numbers(node, "size");
    const double least = std::ranges::min(sides) + amount;
    for (double& side : sides) side = std::max(side, least);
    remedies_.push_back(case_.change(node, "size", sides, advice));
  }

  void forSmallPart() {
    // What despeckling has left hangs by a thread of voxels, which the cells have cut.
    const bool despeckled =
        case_.has(source_, "despeckle") && case_.number(source_, "despeckle") > 0.45 * flaw_.wanted;
    if (flaw_.kind() == FlawKind::Debris && !(despeckled && flaw_.severity != Severity::Note)) {
      const std::string advice = "Remove the pieces that are that small.";
      // A simulation's larger drops are its spray, so as few as possible go. `wanted` is ten
      // voxels.
      if (case_.has(source_, "despeckle") && case_.typeOf(source_).fold)
        set(source_, "despeckle", flaw_.measured + 0.1 * flaw_.wanted, advice);
      set(source_, "despeckle", 0.55 * flaw_.wanted, advice);
      if (flaw_.symptom == Symptom::Bubble)
        set(source_, "fill_bubbles", 0.55 * flaw_.wanted, "Fill the gaps that are that small.");
    }
    for (const Suspect& suspect : flaw_.suspects) resize(suspect);
    const double cell = case_.examination.origin.settings.voxelSize;
    if (flaw_.voxelsLimit) {
      if (case_.has(source_, "voxel_size"))
        finerVoxels(flaw_.measured / flaw_.wanted, flaw_.wanted / 3);
      return name(source_, "path", "Only finer voxels where it was made can carry it.");
    }
    // Without a camera, each halving quadruples the whole mesh.
    const int most = case_.examination.origin.settings.camera ? 7 : 4;
    const int least = std::clamp(std::ilogb(flaw_.wanted / flaw_.measured), 1, most);
    for (int halvings = least; halvings <= std::min(least + 3, most); ++halvings) {
      set(case_.examination.mesher, "voxel_size", std::ldexp(cell, -halvings),
          "Finer cells carry it.");
    }
  }

  /// `voxel` stands in where the parameter is 0, for automatic.
  void finerVoxels(double ratio, double voxel) {
    const double given = case_.number(source_, "voxel_size");
    for (const double margin : {1.0, 0.5}) {
      set(source_, "voxel_size", margin * std::max(ratio, 0.125) * (given > 0 ? given : voxel),
          "Sample it more finely.");
    }
  }

  void forVolume() {
    switch (flaw_.symptom) {
      case Symptom::CutFlat:
        return name(source_, "path",
                    "Make it again within wider bounds, or hide the cut in a blend.");
      case Symptom::NarrowBand:
        for (const char* param : {"band", "redistance"}) {
          set(source_, param, 1.3 * flaw_.wanted, "Widen its band.");
        }
        return name(source_, "voxel_size", "Put a levelset.redistance with a wider band after it.");
      case Symptom::NotFinite:
        return turnOn(source_, "repair", "Fill them from their neighbours.");
      case Symptom::NotDistance:
        return set(source_, "redistance", 3 * flaw_.wanted, "Rebuild it as distances.");
      default:
        if (case_.has(source_, "voxel_size"))
          finerVoxels(flaw_.wanted / flaw_.measured, flaw_.measured);
        for (const double voxels : {0.6, 1.0, 1.6}) {
          const double more = flaw_.symptom == Symptom::Terraces ? 1.5 : 1;
          set(source_, "smoothing", more * voxels * flaw_.measured, "Blur them away.");
        }
    }
  }

  const Case& case_;
  const Flaw& flaw_;
  const std::string& source_;
  Remedies remedies_;
};

}  // namespace

Remedies remediesFor(const Case& given) { return Prescriber(given).prescribe(); }

}  // namespace spindrift
