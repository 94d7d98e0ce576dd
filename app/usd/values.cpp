#include "app/usd/values.h"

#include <pxr/usd/sdf/types.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

#include "engine/core/error.h"

namespace spindrift::usd {
namespace {

using namespace pxr;

template <class T>
VtValue wholeOrOnly(const VtArray<T>& array, bool isArray) {
  if (!isArray && array.size() != 1) throw Error("a single value was expected");
  return isArray ? VtValue(array) : VtValue(array[0]);
}

template <class T>
VtValue texts(const Data& data, bool isArray) {
  VtArray<T> array;
  for (const std::string& text : data.texts) array.emplace_back(text);
  return wholeOrOnly(array, isArray);
}

}  // namespace

Values::Values() {
  const off_t size = lseek(kArrays, 0, SEEK_END);
  if (size <= 0) return;
  void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED | MAP_POPULATE, kArrays, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  arrays_ = {static_cast<char*>(start), static_cast<size_t>(size)};
}

Values::~Values() {
  if (!arrays_.empty()) munmap(arrays_.data(), arrays_.size());
}

template <class T>
VtValue Values::numbers(const Data& data, bool isArray) const {
  if (data.size > 0) {
    if (data.offset + data.size > arrays_.size()) throw Error("an array is missing");
    T* first = reinterpret_cast<T*>(&arrays_[data.offset]);
    return wholeOrOnly(VtArray<T>(&lender_, first, data.size / sizeof(T)), isArray);
  }
  VtArray<T> array(data.numbers.size() / sizeof(T));
  if (!array.empty()) {
    std::memcpy(static_cast<void*>(array.data()), data.numbers.data(), array.size() * sizeof(T));
  }
  return wholeOrOnly(array, isArray);
}

VtValue Values::of(const Data& data, const SdfValueTypeName& type) const {
  const TfType element = type.GetScalarType().GetType();
  const bool isArray = type.IsArray();
  if (element.IsA<std::string>()) return texts<std::string>(data, isArray);
  if (element.IsA<TfToken>()) return texts<TfToken>(data, isArray);
  if (element.IsA<SdfAssetPath>()) return texts<SdfAssetPath>(data, isArray);
  if (element.IsA<bool>()) return numbers<bool>(data, isArray);
  if (element.IsA<int>()) return numbers<int>(data, isArray);
  if (element.IsA<int64_t>()) return numbers<int64_t>(data, isArray);
  if (element.IsA<float>()) return numbers<float>(data, isArray);
  if (element.IsA<GfVec2i>()) return numbers<GfVec2i>(data, isArray);
  if (element.IsA<GfVec2f>()) return numbers<GfVec2f>(data, isArray);
  if (element.IsA<GfVec3f>()) return numbers<GfVec3f>(data, isArray);
  if (element.IsA<GfVec3d>()) return numbers<GfVec3d>(data, isArray);
  if (element.IsA<GfQuath>()) return numbers<GfQuath>(data, isArray);
  if (element.IsA<GfQuatf>()) return numbers<GfQuatf>(data, isArray);
  if (element.IsA<GfQuatd>()) return numbers<GfQuatd>(data, isArray);
  throw Error("no value can be a " + type.GetAsToken().GetString());
}

}  // namespace spindrift::usd
