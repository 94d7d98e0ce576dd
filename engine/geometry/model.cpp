#include "engine/geometry/model.h"

#include <Imath/ImathMatrixAlgo.h>

#include "engine/geometry/mesh_edits.h"

namespace spindrift {
namespace {

template <class T>
T valueOf(const Track<T>& track, double time, const T& otherwise) {
  if (track.times.empty()) return otherwise;
  const size_t next = std::ranges::upper_bound(track.times, time) - track.times.begin();
  if (next == 0) return track.values.front();
  if (next == track.times.size()) return track.values.back();
  const double t = (time - track.times[next - 1]) / (track.times[next] - track.times[next - 1]);
  const T &a = track.values[next - 1], &b = track.values[next];
  if constexpr (std::is_same_v<T, Imath::Quatd>) {
    return slerpShortestArc(a, b, t);
  } else {
    return a + (b - a) * t;
  }
}

template <class T>
bool changes(const Track<T>& track) {
  // Exporters bake still joints into keys that differ in a float's last digits.
  return std::ranges::any_of(track.values, [&](const T& value) {
    const T change = value - track.values.front();
    if constexpr (std::is_arithmetic_v<T>) {
      return std::abs(change) > 1e-6;
    } else {
      return change.length() > 1e-6 * std::max(value.length(), 1.0);
    }
  });
}

Mat4d animated(const Mat4d& own, const Clip::JointMotion& motion, double time) {
  Mat4d turn = own;
  Vec3d scale(1), shear(0);
  extractAndRemoveScalingAndShear(turn, scale, shear, false);
  return Mat4d().setScale(valueOf(motion.scale, time, scale)) *
         valueOf(motion.rotation, time, extractQuat(turn)).normalized().toMatrix44() *
         Mat4d().setTranslation(valueOf(motion.translation, time, own.translation()));
}

std::vector<Mat4d> fileFromJoints(const Model& model, const ClipTime& at) {
  std::vector<Mat4d> matrices;
  matrices.reserve(model.joints.size());
  for (const Model::Joint& joint : model.joints) matrices.push_back(joint.parentFromJoint);
  if (at.clip) {
    for (const Clip::JointMotion& motion : at.clip->joints) {
      matrices[motion.joint] = animated(matrices[motion.joint], motion, at.time);
    }
  }
  for (size_t i = 0; i < matrices.size(); ++i) {
    if (model.joints[i].parent >= 0) matrices[i] *= matrices[model.joints[i].parent];
  }
  return matrices;
}

bool changes(const Clip::JointMotion& motion) {
  return changes(motion.translation) || changes(motion.scale) || changes(motion.rotation);
}

bool changes(const Clip::MorphMotion& motion) { return changes(motion.weight); }

/// Whether both move some one target.
template <class Motion>
bool clash(const std::vector<Motion>& earlier, const std::vector<Motion>& later,
           uint32_t Motion::*target) {
  return std::ranges::any_of(later, [&](const Motion& motion) {
    const auto found = std::ranges::find(earlier, motion.*target, target);
    return changes(motion) && found != earlier.end() && changes(*found);
  });
}

/// Adds the motions that are for new targets, and those that replace a still one.
template <class Motion>
void merge(std::vector<Motion>& into, const std::vector<Motion>& motions,
           uint32_t Motion::*target) {
  for (const Motion& motion : motions) {
    const auto found = std::ranges::find(into, motion.*target, target);
    if (found == into.end()) {
      into.push_back(motion);
    } else if (changes(motion)) {
      *found = motion;
    }
  }
}

std::vector<bool> movingJoints(const Model& model, const Clip& clip) {
  std::vector<bool> moving(model.joints.size());
  for (const Clip::JointMotion& motion : clip.joints) {
    if (changes(motion)) moving[motion.joint] = true;
  }
  for (size_t i = 0; i < moving.size(); ++i) {
    if (model.joints[i].parent >= 0 && moving[model.joints[i].parent]) moving[i] = true;
  }
  return moving;
}

}  // namespace

Mat4d FileSpace::worldFromFile() const {
  const double s = metresPerUnit;
  if (up == UpAxis::Z) return {s, 0, 0, 0, 0, 0, -s, 0, 0, s, 0, 0, 0, 0, 0, 1};
  if (up == UpAxis::X) return {0, s, 0, 0, -s, 0, 0, 0, 0, 0, s, 0, 0, 0, 0, 1};
  return Mat4d().setScale(s);
}

void Clip::delay(double seconds) {
  const auto shift = [&](auto& track) {
    for (double& time : track.times) time += seconds;
  };
  start += seconds, end += seconds;
  for (JointMotion& motion : joints)
    shift(motion.translation), shift(motion.scale), shift(motion.rotation);
  for (MorphMotion& motion : morphs) shift(motion.weight);
}

Clip playedTogether(const std::vector<Clip>& clips) {
  const auto moves = [](const auto& motion) { return changes(motion); };
  Clip all{"", HUGE_VAL, -HUGE_VAL};
  for (const Clip& clip : clips) {
    if ((std::ranges::none_of(clip.joints, moves) && std::ranges::none_of(clip.morphs, moves)) ||
        clash(all.joints, clip.joints, &Clip::JointMotion::joint) ||
        clash(all.morphs, clip.morphs, &Clip::MorphMotion::morph)) {
      continue;
    }
    merge(all.joints, clip.joints, &Clip::JointMotion::joint);
    merge(all.morphs, clip.morphs, &Clip::MorphMotion::morph);
    all.start = std::min(all.start, clip.start), all.end = std::max(all.end, clip.end);
  }
  return all.start <= all.end ? all : clips.empty() ? Clip() : clips.front();
}

size_t Model::bytes() const {
  size_t total = rest.bytes() + influences.size() * sizeof(Influence) +
                 offsets.size() * sizeof(Offset) +
                 (joints.size() + bindings.size()) * sizeof(Joint);
  for (const Clip& clip : clips) {
    for (const Clip::JointMotion& motion : clip.joints) {
      total += 5 * sizeof(double) *
               (motion.translation.times.size() + motion.scale.times.size() +
                motion.rotation.times.size());
    }
  }
  return total;
}

std::vector<Vec3d> posedPositions(const Model& model, const ClipTime& at) {
  std::vector<Vec3d> morphed = model.rest.positions;
  if (model.influences.empty()) return morphed;
  std::vector<double> weights = model.morphWeights;
  if (at.clip) {
    for (const Clip::MorphMotion& motion : at.clip->morphs) {
      weights[motion.morph] = valueOf(motion.weight, at.time, weights[motion.morph]);
    }
  }
  for (const auto& [point, morph, shift] : model.offsets) morphed[point] += shift * weights[morph];

  const std::vector<Mat4d> joints = fileFromJoints(model, at);
  std::vector<Mat4d> fileFromRest;
  fileFromRest.reserve(model.bindings.size());
  for (const auto& [joint, jointFromRest] : model.bindings) {
    fileFromRest.push_back(jointFromRest * joints[joint]);
  }
  std::vector<Vec3d> positions(morphed.size(), Vec3d(0));
  for (const auto& [point, binding, weight] : model.influences) {
    positions[point] += morphed[point] * fileFromRest[binding] * weight;
  }
  return positions;
}

Mesh posedMesh(const Model& model, const ClipTime& at) {
  Mesh mesh{posedPositions(model, at), model.rest.triangles, model.rest.attributes};
  if (model.smooth) mesh.attributes.set(kNormal, smoothNormals(mesh));
  return mesh;
}

Camera posedCamera(const Model& model, const Model::Lens& lens, const ClipTime& at,
                   const Mat4d& worldFromFile) {
  constexpr double kLookDistance = 10;  // Files give only a direction.
  const Mat4d worldFromLens = fileFromJoints(model, at)[lens.joint] * worldFromFile;
  Vec3d forward(0), up(0);
  worldFromLens.multDirMatrix(lens.forward, forward);
  worldFromLens.multDirMatrix(lens.up, up);
  Camera camera{.position = worldFromLens.translation(), .fov = lens.fov};
  camera.lookAt = camera.position + forward.normalized() * kLookDistance;
  const Camera::Axes level = camera.axes();
  camera.roll = degrees(std::atan2(up.dot(level.right), up.dot(level.up)));
  return camera;
}

bool movesMesh(const Model& model, const Clip& clip) {
  const std::vector<bool> moving = movingJoints(model, clip);
  return std::ranges::any_of(model.bindings, [&](const auto& b) { return moving[b.joint]; }) ||
         std::ranges::any_of(clip.morphs, [](const auto& m) { return changes(m.weight); });
}

bool movesJoint(const Model& model, const Clip& clip, uint32_t joint) {
  return movingJoints(model, clip)[joint];
}

}  // namespace spindrift
