// What travels on a wire: an immutable, shared value of some kind.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "engine/core/error.h"

namespace spindrift {

/// Specialised for each type that may travel on a wire, with its kind's name: "ocean", "mesh".
template <class T>
inline constexpr std::string_view kKindOf{};

class Value {
 public:
  Value() = default;

  template <class T>
  explicit Value(std::shared_ptr<const T> value)
      : kind_(kKindOf<T>), bytes_(sizeOf(*value)), value_(std::move(value)) {
    static_assert(!kKindOf<T>.empty(), "this type has no kind: see nodes/kinds.h");
  }

  std::string_view kind() const { return kind_; }
  size_t bytes() const { return bytes_; }

  template <class T>
  bool is() const {
    return value_ && kind_ == kKindOf<T>;
  }

  template <class T>
  std::shared_ptr<const T> as() const {
    ensure(is<T>(), "a value is read as its own kind");
    return std::static_pointer_cast<const T>(value_);
  }

 private:
  template <class T>
  static size_t sizeOf(const T& value) {
    if constexpr (requires { value.bytes(); }) return sizeof value + value.bytes();
    return sizeof value;
  }

  std::string_view kind_;
  size_t bytes_ = 0;
  std::shared_ptr<const void> value_;
};

/// Turns values of one kind into bytes and back, for the disk cache. Make one with codec.h.
struct Codec {
  std::string_view kind;
  std::string (*encode)(const Value&);
  Value (*decode)(std::string_view bytes);
};

template <class T>
Value makeValue(T value) {
  return Value(std::make_shared<const T>(std::move(value)));
}

}  // namespace spindrift
