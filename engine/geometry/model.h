// What a mesh file holds: points and faces at rest, the joints and morphs that move them, clips of
// animation, and cameras.
#pragma once

#include <Imath/ImathQuat.h>

#include <string>
#include <vector>

#include "engine/geometry/camera.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

enum class UpAxis { Y, Z, X };

/// How a file's coordinates relate to metres with Y up.
struct FileSpace {
  double metresPerUnit = 1;
  UpAxis up = UpAxis::Y;

  Mat4d worldFromFile() const;
};

/// Values at increasing times in seconds. They are joined by straight lines, and hold at the ends.
template <class T>
struct Track {
  std::vector<double> times;
  std::vector<T> values;

  auto fields() { return std::tie(times, values); }
};

struct Clip {
  struct JointMotion {
    uint32_t joint = 0;
    Track<Vec3d> translation, scale;  ///< where one is empty, the joint keeps its own
    Track<Imath::Quatd> rotation;

    auto fields() { return std::tie(joint, translation, scale, rotation); }
  };
  struct MorphMotion {
    uint32_t morph = 0;
    Track<double> weight;

    auto fields() { return std::tie(morph, weight); }
  };

  std::string name;
  double start = 0, end = 0;  ///< the times of its first and last keys
  std::vector<JointMotion> joints;
  std::vector<MorphMotion> morphs;

  void delay(double seconds);
  auto fields() { return std::tie(name, start, end, joints, morphs); }
};

struct Model {
  struct Joint {
    int32_t parent = -1;  ///< comes earlier in the list
    Mat4d parentFromJoint;
  };
  /// Ties points to a joint.
  struct Binding {
    uint32_t joint = 0;
    Mat4d jointFromRest;
  };
  /// A point's weights sum to 1.
  struct Influence {
    uint32_t point, binding;
    double weight;
  };
  struct Offset {
    uint32_t point, morph;
    Vec3d shift;  ///< at a weight of 1
  };
  struct Lens {
    std::string name;
    uint32_t joint = 0;
    Vec3d forward{0, 0, -1}, up{0, 1, 0};
    double fov = 60;    ///< horizontal, in degrees
    double aspect = 0;  ///< width over height, or 0 if the file has none

    auto fields() { return std::tie(name, joint, forward, up, fov, aspect); }
  };

  Mesh rest;
  FileSpace space;  ///< as the file declares, or else by its format's custom
  std::vector<Joint> joints;
  std::vector<Binding> bindings;
  std::vector<Influence> influences;  ///< none if `rest` is all that there is to the mesh
  std::vector<double> morphWeights;   ///< where no clip sets them
  std::vector<Offset> offsets;
  std::vector<Clip> clips;
  Clip together;  ///< what plays unless one clip is chosen
  std::vector<Lens> cameras;
  bool smooth = false;  ///< whether a posed mesh is given smooth normals

  size_t bytes() const;
  auto fields() {
    return std::tie(rest, space, joints, bindings, influences, morphWeights, offsets, clips,
                    together, cameras, smooth);
  }
};

/// The first clip that moves anything, with every later one that moves only other things, as when
/// each object has a clip of its own. If nothing moves, the first.
Clip playedTogether(const std::vector<Clip>& clips);

/// A time in a clip, or with no clip the rest pose.
struct ClipTime {
  const Clip* clip = nullptr;
  double time = 0;
};

/// In the file's own coordinates.
std::vector<Vec3d> posedPositions(const Model& model, const ClipTime& at);
Mesh posedMesh(const Model& model, const ClipTime& at);

/// In the world. Its resolution and far distance are the defaults.
Camera posedCamera(const Model& model, const Model::Lens& lens, const ClipTime& at,
                   const Mat4d& worldFromFile);

/// Whether the clip moves any point of the mesh, or a joint, rather than holding it still.
bool movesMesh(const Model& model, const Clip& clip);
bool movesJoint(const Model& model, const Clip& clip, uint32_t joint);

}  // namespace spindrift
