// Putting a USD layer together, and having the converter write it.
//
//   UsdLayer layer("ball.usdc", UsdLayer::Use::Stage, 24, 1, 48, progress);
//   UsdPrim ball = layer.define("/World/ball", "Mesh");
//   ball.set("uniform token subdivisionScheme", "none").at(12).sample("point3f[] points", points);
//   layer.commit();
#pragma once

#include <filesystem>
#include <future>
#include <optional>
#include <span>
#include <string_view>

#include "engine/core/archive.h"
#include "engine/core/atomic_file.h"
#include "engine/io/usd/converter.h"

namespace spindrift {

/// A view of a value, whose numbers must be of the very type that USD keeps them in.
struct UsdValue {
  UsdValue(const char* text) : texts{text} {}
  UsdValue(std::string text) : texts{std::move(text)} {}
  UsdValue(std::vector<std::string> list) : texts(std::move(list)) {}
  template <PlainData T>
  UsdValue(const T& value) : numbers(std::as_bytes(std::span(&value, 1))) {}
  template <PlainData T>
  UsdValue(const std::vector<T>& list) : numbers(std::as_bytes(std::span(list))) {}

  std::vector<std::string> texts;
  std::span<const std::byte> numbers;
};

/// Letters, digits and underscores in place of any name, which USD takes for a prim or a primvar.
std::string usdIdentifier(std::string_view name);

class UsdLayer;

/// A handle, valid while its layer is. An attribute is declared as in a .usda file:
/// "[custom] [uniform] TYPE NAME", and then its interpolation if it has one.
class UsdPrim {
 public:
  /// The same prim, whose sample() is for this frame.
  UsdPrim at(std::optional<double> frame) const { return {*layer_, index_, frame}; }

  /// It samples the same frame.
  UsdPrim child(const std::string& name, std::string_view type) const;

  const UsdPrim& set(std::string_view declaration, const UsdValue& value) const;

  /// A time sample, or with no frame, the same as set().
  const UsdPrim& sample(std::string_view declaration, const UsdValue& value) const;

  /// With no source, it only declares the attribute.
  const UsdPrim& connect(std::string_view declaration, const std::string& source = "") const;
  const UsdPrim& relate(const std::string& name, std::vector<std::string> targets) const;

  UsdLayer& layer() const { return *layer_; }
  usd::Prim& spec() const;
  std::string path() const { return spec().path; }

 private:
  friend class UsdLayer;
  UsdPrim(UsdLayer& layer, size_t index, std::optional<double> frame)
      : layer_(&layer), index_(index), frame_(frame) {}

  usd::Property& property(std::string_view declaration) const;

  UsdLayer* layer_;
  size_t index_;
  std::optional<double> frame_;
};

class UsdLayer {
 public:
  /// In a stage, an attribute whose samples are all alike has that as its default value
  /// instead. A clip keeps just what it is given.
  enum class Use { Stage, Clip };

  /// The path's extension chooses the format.
  UsdLayer(std::filesystem::path path, Use use, double fps, double first, double last,
           Progress progress);
  ~UsdLayer();
  UsdLayer(const UsdLayer&) = delete;
  UsdLayer& operator=(const UsdLayer&) = delete;

  /// Makes the prim, or finds it again. The first is the default prim.
  UsdPrim define(const std::string& path, std::string_view type);

  /// For sublayers, clips and outlines.
  usd::Layer& spec() { return layer_; }

  /// Has the converter start on the properties so far, which must be complete, while more are made.
  /// Only the first call does anything.
  void writeAhead();

  /// The file appears atomically. Throws an Error or Cancelled.
  void commit();

  const std::filesystem::path& path() const { return path_; }

 private:
  friend class UsdPrim;
  usd::Data keep(const UsdValue& value);
  usd::Layer instalment(bool isLast);

  std::filesystem::path path_;
  Use use_;
  Progress progress_;
  usd::Layer layer_;
  int arrays_;  ///< a file in memory, which the converter maps
  uint64_t end_ = 0;
  std::optional<AtomicFile> file_;
  UsdConverter converter_;
  std::future<void> ahead_;
};

}  // namespace spindrift
