#include "app/usd/layer_writer.h"

#include <fcntl.h>
#include <pxr/base/gf/vec2d.h>
#include <pxr/usd/sdf/attributeSpec.h>
#include <pxr/usd/sdf/primSpec.h>
#include <pxr/usd/sdf/relationshipSpec.h>
#include <pxr/usd/sdf/schema.h>
#include <unistd.h>

#include <utility>

#include "engine/core/error.h"

namespace spindrift::usd {
namespace {

using namespace pxr;

void addProperty(const SdfPrimSpecHandle& prim, const Property& property, const Values& values) {
  const SdfPathVector targets(property.targets.begin(), property.targets.end());
  if (property.type == "rel") {
    SdfRelationshipSpec::New(prim, property.name, false)->GetTargetPathList().GetExplicitItems() =
        targets;
    return;
  }
  const SdfValueTypeName type = SdfSchema::GetInstance().FindType(property.type);
  const SdfAttributeSpecHandle attribute = SdfAttributeSpec::New(
      prim, property.name, type, property.uniform ? SdfVariabilityUniform : SdfVariabilityVarying,
      property.custom);
  if (!attribute) throw Error("'" + property.name + "' cannot be an attribute in USD");
  if (!property.interpolation.empty()) {
    attribute->SetField(TfToken("interpolation"), TfToken(property.interpolation));
  }
  if (!targets.empty()) attribute->GetConnectionPathList().GetExplicitItems() = targets;
  for (const Data& value : property.initial) attribute->SetDefaultValue(values.of(value, type));
  for (const auto& [frame, value] : property.samples) {
    prim->GetLayer()->SetTimeSample(attribute->GetPath(), frame, values.of(value, type));
  }
}

void addPrim(const SdfLayerHandle& layer, const Prim& prim, const Values& values) {
  const SdfPrimSpecHandle spec = SdfCreatePrimInLayer(layer, SdfPath(prim.path));
  if (!spec) throw Error("'" + prim.path + "' cannot be a prim in USD");
  spec->SetSpecifier(SdfSpecifierDef);
  if (!prim.type.empty()) spec->SetTypeName(prim.type);
  if (!prim.kind.empty()) spec->SetKind(TfToken(prim.kind));
  if (!prim.note.empty()) spec->SetDocumentation(prim.note);
  if (!prim.schemas.empty()) {
    SdfTokenListOp schemas;
    schemas.SetPrependedItems(TfToTokenVector(prim.schemas));
    spec->SetField(TfToken("apiSchemas"), schemas);
  }
  for (const Property& property : prim.properties) addProperty(spec, property, values);
}

/// Those that `to` lacks, apart from time samples and the lists of children.
void copyFields(const SdfSpec& from, SdfSpec to) {
  for (const TfToken& field : from.ListFields()) {
    if (field == SdfFieldKeys->TimeSamples || from.GetSchema().HoldsChildren(field)) continue;
    if (!to.HasField(field)) to.SetField(field, from.GetField(field));
  }
}

void addOutline(const SdfLayerHandle& layer, const SdfPrimSpecHandle& from, bool isManifest) {
  const SdfPrimSpecHandle prim = SdfCreatePrimInLayer(layer, from->GetPath());
  if (!isManifest) {
    prim->SetSpecifier(from->GetSpecifier());
    copyFields(from.GetSpec(), prim.GetSpec());
    for (const SdfRelationshipSpecHandle& relationship : from->GetRelationships()) {
      if (layer->HasSpec(relationship->GetPath())) continue;
      copyFields(relationship.GetSpec(),
                 SdfRelationshipSpec::New(prim, relationship->GetName(), false).GetSpec());
    }
  }
  for (const SdfAttributeSpecHandle& attribute : from->GetAttributes()) {
    if (layer->HasSpec(attribute->GetPath())) continue;
    if (isManifest && !attribute->HasField(SdfFieldKeys->TimeSamples)) continue;
    const SdfAttributeSpecHandle copy =
        SdfAttributeSpec::New(prim, attribute->GetName(), attribute->GetTypeName(),
                              attribute->GetVariability(), attribute->IsCustom());
    if (!isManifest) copyFields(attribute.GetSpec(), copy.GetSpec());
  }
  for (const SdfPrimSpecHandle& child : from->GetNameChildren()) {
    addOutline(layer, child, isManifest);
  }
}

void addClips(const SdfPrimSpecHandle& prim, const Clips& clips) {
  VtArray<SdfAssetPath> files;
  VtArray<GfVec2d> active, times;
  for (size_t i = 0; i < clips.files.size(); ++i) {
    files.emplace_back(clips.files[i]);
    active.emplace_back(clips.frames[i], static_cast<double>(i));
    times.emplace_back(clips.frames[i], clips.frames[i]);
  }
  const VtDictionary set{{"assetPaths", VtValue(files)},
                         {"active", VtValue(active)},
                         {"times", VtValue(times)},
                         {"primPath", VtValue(prim->GetPath().GetString())},
                         {"manifestAssetPath", VtValue(SdfAssetPath(clips.manifest))}};
  prim->SetField(TfToken("clips"), VtDictionary{{"default", VtValue(set)}});
}

void describeStage(const SdfLayerHandle& layer, const Layer& given) {
  layer->SetField(SdfPath::AbsoluteRootPath(), TfToken("metersPerUnit"), 1.0);
  layer->SetField(SdfPath::AbsoluteRootPath(), TfToken("upAxis"), TfToken("Y"));
  layer->SetTimeCodesPerSecond(given.fps);
  layer->SetFramesPerSecond(given.fps);
  layer->SetStartTimeCode(given.first);
  layer->SetEndTimeCode(given.last);
  layer->SetDefaultPrim(SdfPath(given.prims.at(0).path).GetNameToken());
  if (!given.subLayers.empty()) layer->SetSubLayerPaths(given.subLayers);
}

}  // namespace

void LayerWriter::write(const Layer& layer, Complaints& complaints) {
  if (layer.isFirst) file_ = SdfLayer::CreateNew(layer.path);
  if (!file_) complaints.fail("cannot be written");
  const Values& values = values_.emplace_back();
  const SdfLayerRefPtr made = layer.isLast ? std::exchange(file_, nullptr) : file_;
  describeStage(made, layer);
  for (const Prim& prim : layer.prims) addPrim(made, prim, values);
  for (const std::string& path : layer.outlineOf) {
    const SdfLayerRefPtr other = SdfLayer::OpenAsAnonymous(path);
    if (!other) complaints.fail("its clip " + path + " cannot be read");
    for (const SdfPrimSpecHandle& root : other->GetRootPrims()) {
      addOutline(made, root, layer.isManifest);
    }
  }
  if (!layer.clips.files.empty()) addClips(made->GetRootPrims()[0], layer.clips);
  complaints.check("cannot be written");
  if (!made->Save()) complaints.fail("cannot be written");
  complaints.check("cannot be written");
  if (!layer.isLast) return;

  // OpenUSD has put a new file in the place of the one that Spindrift would have flushed.
  const int file = open(layer.path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0 || fsync(file) != 0) complaints.fail("cannot be flushed to the disk");
  close(file);
}

}  // namespace spindrift::usd
