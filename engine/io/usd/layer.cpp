#include "engine/io/usd/layer.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "engine/core/text.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

/// Fewer bytes than this travel in the message. In the file, arrays start on multiples of it.
constexpr size_t kSmall = 256;

/// OpenUSD writes under a name of its own, "STEM.random", which a stopped converter leaves behind.
void removeLeftovers(const fs::path& file) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(file.parent_path(), ignored)) {
    if (entry.path().stem() == file.stem()) fs::remove(entry, ignored);
  }
}

/// A lone sample stays, since velocities and motion blur need a time. Primvars do not.
void settle(usd::Property& property) {
  std::vector<usd::Sample>& samples = property.samples;
  const auto differs = [&](const usd::Sample& each) { return each.value != samples[0].value; };
  if (samples.empty() || std::ranges::any_of(samples, differs)) return;
  property.initial = {samples[0].value};
  if (samples.size() > 1 || property.name.starts_with("primvars:")) samples.clear();
}

}  // namespace

std::string usdIdentifier(std::string_view name) {
  const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
  std::string word = name.empty() || isDigit(name.front()) ? "_" : "";
  for (const char c : name) {
    word += isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ? c : '_';
  }
  return word;
}

usd::Prim& UsdPrim::spec() const { return layer_->layer_.prims[index_]; }

UsdPrim UsdPrim::child(const std::string& name, std::string_view type) const {
  return layer_->define(path() + '/' + name, type).at(frame_);
}

usd::Property& UsdPrim::property(std::string_view declaration) const {
  usd::Property declared;
  for (const std::string_view word : splitWords(declaration)) {
    if (!declared.name.empty()) {
      declared.interpolation = word;
    } else if (!declared.type.empty()) {
      declared.name = word;
    } else if (word == "custom" || word == "uniform") {
      (word == "custom" ? declared.custom : declared.uniform) = true;
    } else {
      declared.type = word;
    }
  }
  std::vector<usd::Property>& properties = spec().properties;
  const auto found = std::ranges::find(properties, declared.name, &usd::Property::name);
  return found != properties.end() ? *found : properties.emplace_back(std::move(declared));
}

const UsdPrim& UsdPrim::set(std::string_view declaration, const UsdValue& value) const {
  property(declaration).initial = {layer_->keep(value)};
  return *this;
}

const UsdPrim& UsdPrim::sample(std::string_view declaration, const UsdValue& value) const {
  if (!frame_) return set(declaration, value);
  property(declaration).samples.push_back({*frame_, layer_->keep(value)});
  return *this;
}

const UsdPrim& UsdPrim::connect(std::string_view declaration, const std::string& source) const {
  property(declaration).targets.assign(source.empty() ? 0 : 1, source);
  return *this;
}

const UsdPrim& UsdPrim::relate(const std::string& name, std::vector<std::string> targets) const {
  property("rel " + name).targets = std::move(targets);
  return *this;
}

UsdLayer::UsdLayer(fs::path path, Use use, double fps, double first, double last, Progress progress)
    : path_(std::move(path)),
      use_(use),
      progress_(std::move(progress)),
      layer_{.fps = fps, .first = first, .last = last},
      arrays_(memfd_create("usd-arrays", MFD_CLOEXEC)),
      converter_(arrays_) {}

UsdLayer::~UsdLayer() {
  if (ahead_.valid()) ahead_.wait();
  converter_.stop();
  if (file_) removeLeftovers(layer_.path);
  close(arrays_);
}

UsdPrim UsdLayer::define(const std::string& path, std::string_view type) {
  std::vector<usd::Prim>& prims = layer_.prims;
  const size_t index = std::ranges::find(prims, path, &usd::Prim::path) - prims.begin();
  if (index == prims.size()) prims.push_back({path});
  if (!type.empty()) prims[index].type = type;
  return {*this, index, {}};
}

usd::Data UsdLayer::keep(const UsdValue& value) {
  const std::string_view bytes(reinterpret_cast<const char*>(value.numbers.data()),
                               value.numbers.size());
  if (bytes.size() < kSmall) return {value.texts, std::string(bytes)};
  const usd::Data data{.offset = end_, .size = bytes.size()};
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t written =
        pwrite(arrays_, &bytes[done], bytes.size() - done, static_cast<off_t>(end_ + done));
    if (written <= 0) throw Error("there is not enough memory to hand the arrays to OpenUSD");
    done += written;
  }
  end_ += (bytes.size() / kSmall + 1) * kSmall;
  return data;
}

usd::Layer UsdLayer::instalment(bool isLast) {
  if (ahead_.valid()) ahead_.get();
  layer_.isFirst = !file_, layer_.isLast = isLast;
  if (!file_) layer_.path = absolute(file_.emplace(path_).temporaryPath());
  usd::Layer part = layer_;
  for (usd::Prim& prim : layer_.prims) prim.properties.clear();
  for (usd::Prim& prim : part.prims) {
    if (use_ == Use::Stage) std::ranges::for_each(prim.properties, settle);
  }
  return part;
}

void UsdLayer::writeAhead() {
  // A second instalment would wait for the first, and text is always written whole.
  if (file_ || lowerCase(path_.extension().string()) == ".usda") return;
  ahead_ = std::async(std::launch::async,
                      [this, part = instalment(false)] { converter_.ask(path_, part, progress_); });
}

void UsdLayer::commit() {
  converter_.ask(path_, instalment(true), progress_);
  std::error_code absent;
  const fs::perms before = fs::status(path_, absent).permissions();
  if (!absent) fs::permissions(layer_.path, before, absent);
  file_->commitUnsynced();  // The converter has flushed it.
  file_.reset();
}

}  // namespace spindrift
