#include "engine/io/assimp_model.h"

#include <assimp/scene.h>

#include <bit>
#include <map>
#include <span>

#include "engine/core/error.h"
#include "engine/core/random.h"
#include "engine/geometry/curves.h"
#include "engine/geometry/mesh_edits.h"

namespace spindrift {
namespace {

Vec3d toVector(const aiVector3D& v) { return {v.x, v.y, v.z}; }

Mat4d toMatrix(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1};
}

void require(bool holds, const char* fault) {
  if (!holds) throw Error(std::string(fault) + "; export it again");
}

class Builder {
 public:
  explicit Builder(const aiScene& scene) : scene_(scene) {
    addJoint(*scene.mRootNode, -1);
    for (uint32_t joint = 0; joint < nodes_.size(); ++joint) {
      for (const unsigned mesh : std::span(nodes_[joint]->mMeshes, nodes_[joint]->mNumMeshes)) {
        require(mesh < scene.mNumMeshes, "an object uses a mesh that is not there");
        addMesh(*scene.mMeshes[mesh], joint);
      }
    }
    for (const auto* clip : std::span(scene.mAnimations, scene.mNumAnimations)) addClip(*clip);
    for (const auto* camera : std::span(scene.mCameras, scene.mNumCameras)) addCamera(*camera);
  }

  Model finish() && {
    if (colored_) model_.rest.attributes.set(kColor, std::move(colors_));
    if (mapped_) model_.rest.attributes.set(kUv, std::move(uvs_));
    const std::vector<uint32_t> kept = weld(model_.rest, tags_);
    renumber(model_.influences, kept);
    renumber(model_.offsets, kept);
    const Mesh posed = posedMesh(model_, {});
    model_.smooth = looksSmooth(posed);
    return std::move(model_);
  }

 private:
  void addJoint(const aiNode& node, int32_t parent) {
    const auto index = static_cast<int32_t>(nodes_.size());
    const Mat4d matrix = toMatrix(node.mTransformation);
    nodes_.push_back(&node);
    mirrored_.push_back((matrix.determinant() < 0) != (parent >= 0 && mirrored_[parent]));
    jointNamed_.emplace(node.mName.C_Str(), index);
    model_.joints.push_back({parent, matrix});
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
      addJoint(*child, index);
  }

  void addMesh(const aiMesh& source, uint32_t joint) {
    Mesh& mesh = model_.rest;
    const auto base = static_cast<uint32_t>(mesh.positions.size());
    for (const aiVector3D& p : std::span(source.mVertices, source.mNumVertices)) {
      require(std::isfinite(p.x + p.y + p.z), "a position is not a finite number");
      mesh.positions.push_back(toVector(p));
      tags_.push_back(joint);
    }
    std::vector<uint32_t> corners;
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
      corners.clear();
      for (const unsigned corner : std::span(face.mIndices, face.mNumIndices)) {
        require(corner < source.mNumVertices, "a face uses a vertex that is not there");
        corners.push_back(base + corner);
      }
      if (mirrored_[joint]) std::ranges::reverse(corners);
      addPolygon(mesh, corners);
    }
    addColors(source);
    addUvs(source);
    addSkin(source, joint, base);
    addMorphs(source, joint, base);
  }

  void addColors(const aiMesh& source) {
    aiColor4D paint(0.6f, 0.6f, 0.6f, 1);
    if (source.mMaterialIndex < scene_.mNumMaterials) {
      // A texture is not read, and the colour beneath one is only a multiplier, usually white.
      const aiMaterial& material = *scene_.mMaterials[source.mMaterialIndex];
      aiColor4D own;
      if (material.GetTextureCount(aiTextureType_DIFFUSE) == 0 &&
          material.Get(AI_MATKEY_COLOR_DIFFUSE, own) == AI_SUCCESS && own.r + own.g + own.b < 3) {
        paint = own, colored_ = true;
      }
    }
    colored_ |= source.HasVertexColors(0);
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
      const aiColor4D& color = source.HasVertexColors(0) ? source.mColors[0][i] : paint;
      colors_.emplace_back(color.r, color.g, color.b);
    }
  }

  void addUvs(const aiMesh& source) {
    mapped_ |= source.HasTextureCoords(0);
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
      const aiVector3D uv = source.HasTextureCoords(0) ? source.mTextureCoords[0][i] : aiVector3D();
      uvs_.emplace_back(uv.x, uv.y);
    }
  }

  /// Weights are scaled to sum to 1, and a point with none follows its object.
  void addSkin(const aiMesh& source, uint32_t joint, uint32_t base) {
    const size_t first = model_.influences.size();
    std::vector<double> sums(source.mNumVertices, 0);
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
      const auto found = jointNamed_.find(bone->mName.C_Str());
      require(found != jointNamed_.end(), "a skin uses a joint that is not there");
      const uint32_t binding = bind(found->second, toMatrix(bone->mOffsetMatrix));
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
        require(weight.mVertexId < sums.size(), "a skin uses a vertex that is not there");
        if (!(weight.mWeight > 0)) continue;
        sums[weight.mVertexId] += weight.mWeight;
        model_.influences.push_back({base + weight.mVertexId, binding, weight.mWeight});
      }
    }
    for (Model::Influence& influence : std::span(model_.influences).subspan(first)) {
      influence.weight /= sums[influence.point - base];
      // Points that only touch at rest, as lips do, must not be welded.
      const int64_t share = std::llround(influence.weight * 100);
      if (share > 0)
        tags_[influence.point] += randomBits(model_.bindings[influence.binding].joint, share);
    }
    if (std::ranges::find(sums, 0) == sums.end()) return;
    const uint32_t own = bind(joint, Mat4d());
    for (uint32_t i = 0; i < sums.size(); ++i) {
      if (sums[i] == 0) model_.influences.push_back({base + i, own, 1});
    }
  }

  uint32_t bind(uint32_t joint, const Mat4d& jointFromRest) {
    model_.bindings.push_back({joint, jointFromRest});
    return static_cast<uint32_t>(model_.bindings.size() - 1);
  }

  void addMorphs(const aiMesh& source, uint32_t joint, uint32_t base) {
    std::vector<uint32_t>& morphs = morphsOf_[joint];  // An object's meshes share their weights.
    for (unsigned target = 0; target < source.mNumAnimMeshes; ++target) {
      const aiAnimMesh& shape = *source.mAnimMeshes[target];
      if (target == morphs.size()) {
        morphs.push_back(static_cast<uint32_t>(model_.morphWeights.size()));
        model_.morphWeights.push_back(shape.mWeight);
      }
      if (!shape.mVertices || shape.mNumVertices != source.mNumVertices) continue;
      for (uint32_t i = 0; i < source.mNumVertices; ++i) {
        const Vec3d shift = toVector(shape.mVertices[i]) - toVector(source.mVertices[i]);
        if (shift == Vec3d(0)) continue;
        model_.offsets.push_back({base + i, morphs[target], shift});
        tags_[base + i] += randomBits(target, std::bit_cast<uint64_t>(shift.dot({1, 3, 7})));
      }
    }
  }

  void addClip(const aiAnimation& source) {
    const double ticks = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25;
    Clip clip{source.mName.C_Str(), HUGE_VAL, -HUGE_VAL};
    const auto add = [&](auto& track, double tick, const auto& value) {
      const double time = tick / ticks;
      if (!std::isfinite(time) || (!track.times.empty() && time < track.times.back())) return;
      track.times.push_back(time);
      track.values.push_back(value);
      clip.start = std::min(clip.start, time), clip.end = std::max(clip.end, time);
    };
    for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels)) {
      const auto joint = jointNamed_.find(channel->mNodeName.C_Str());
      if (joint == jointNamed_.end()) continue;
      Clip::JointMotion& motion = clip.joints.emplace_back(Clip::JointMotion{joint->second});
      for (const aiVectorKey& key : std::span(channel->mPositionKeys, channel->mNumPositionKeys)) {
        add(motion.translation, key.mTime, toVector(key.mValue));
      }
      for (const aiVectorKey& key : std::span(channel->mScalingKeys, channel->mNumScalingKeys)) {
        add(motion.scale, key.mTime, toVector(key.mValue));
      }
      for (const aiQuatKey& key : std::span(channel->mRotationKeys, channel->mNumRotationKeys)) {
        const aiQuaternion& q = key.mValue;
        add(motion.rotation, key.mTime, Imath::Quatd(q.w, q.x, q.y, q.z).normalized());
      }
    }
    for (const auto* channel : std::span(source.mMorphMeshChannels, source.mNumMorphMeshChannels)) {
      const std::vector<uint32_t>& morphs = morphsNamed(channel->mName.C_Str());
      std::map<uint32_t, Track<double>> tracks;
      for (const aiMeshMorphKey& key : std::span(channel->mKeys, channel->mNumKeys)) {
        for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
          if (key.mValues[i] >= morphs.size()) continue;
          add(tracks[morphs[key.mValues[i]]], key.mTime, key.mWeights[i]);
        }
      }
      for (auto& [morph, track] : tracks) clip.morphs.push_back({morph, std::move(track)});
    }
    if (clip.start <= clip.end) model_.clips.push_back(std::move(clip));
  }

  /// For FBX, assimp puts "*N" after the object's name.
  const std::vector<uint32_t>& morphsNamed(const std::string& name) {
    auto found = jointNamed_.find(name);
    if (found == jointNamed_.end()) found = jointNamed_.find(name.substr(0, name.rfind('*')));
    return morphsOf_[found == jointNamed_.end() ? UINT32_MAX : found->second];
  }

  void addCamera(const aiCamera& camera) {
    const auto joint = jointNamed_.find(camera.mName.C_Str());
    if (joint == jointNamed_.end() || !(camera.mHorizontalFOV > 0)) return;
    model_.cameras.push_back({camera.mName.C_Str(), joint->second, toVector(camera.mLookAt),
                              toVector(camera.mUp), degrees(camera.mHorizontalFOV),
                              camera.mAspect});
  }

  /// Drops the entries of points that were welded away, and gives the rest their new indices.
  static void renumber(auto& entries, const std::vector<uint32_t>& kept) {
    std::erase_if(entries,
                  [&](const auto& e) { return !std::ranges::binary_search(kept, e.point); });
    for (auto& entry : entries) {
      entry.point =
          static_cast<uint32_t>(std::ranges::lower_bound(kept, entry.point) - kept.begin());
    }
  }

  const aiScene& scene_;
  Model model_;
  std::vector<const aiNode*> nodes_;
  std::vector<bool> mirrored_;
  std::map<std::string, uint32_t> jointNamed_;
  std::map<uint32_t, std::vector<uint32_t>> morphsOf_;
  std::vector<Vec3f> colors_;
  std::vector<Vec2f> uvs_;
  std::vector<uint64_t> tags_;  ///< equal for points that always move alike
  bool colored_ = false, mapped_ = false;
};

}  // namespace

Model modelOf(const aiScene& scene) { return Builder(scene).finish(); }

}  // namespace spindrift
