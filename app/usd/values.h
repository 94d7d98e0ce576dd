// From a message's Data to OpenUSD's values.
#pragma once

#include <pxr/base/vt/array.h>
#include <pxr/base/vt/value.h>
#include <pxr/usd/sdf/valueTypeName.h>

#include <span>

#include "engine/io/usd/messages.h"

namespace spindrift::usd {

/// Maps kArrays into memory. Large arrays are not copied, so it must outlive the values.
class Values {
 public:
  Values();
  ~Values();
  Values(const Values&) = delete;
  Values& operator=(const Values&) = delete;

  /// Throws an Error if the data does not suit the type.
  pxr::VtValue of(const Data& data, const pxr::SdfValueTypeName& type) const;

 private:
  template <class T>
  pxr::VtValue numbers(const Data& data, bool isArray) const;

  std::span<char> arrays_;
  mutable pxr::Vt_ArrayForeignDataSource lender_;
};

}  // namespace spindrift::usd
