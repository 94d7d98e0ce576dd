// Values to bytes and back, for caches and between processes. The bytes are in this machine's own
// order, and are no file format. A struct that holds containers lists its members:
//
//   auto fields() { return std::tie(name, points); }
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "engine/core/error.h"

namespace spindrift {

template <class T>
concept HasFields = requires(T value) {
  value.fields();
};

/// Copied as it lies in memory, so it must hold no pointers.
template <class T>
concept PlainData = !HasFields<T> && std::is_trivially_destructible_v<T> && !std::is_pointer_v<T>;

class ArchiveWriter {
 public:
  template <class T>
  void write(const T& value) {
    if constexpr (PlainData<T>) {
      append(&value, sizeof value);
    } else if constexpr (HasFields<T>) {
      std::apply([this](const auto&... field) { (write(field), ...); },
                 const_cast<T&>(value).fields());
    } else if constexpr (requires { value.valueless_by_exception(); }) {
      write(uint64_t{value.index()});
      std::visit([this](const auto& held) { write(held); }, value);
    } else {
      write(uint64_t{value.size()});
      if constexpr (PlainData<typename T::value_type>) {
        append(value.data(), value.size() * sizeof(typename T::value_type));
      } else {
        for (const auto& element : value) write(element);
      }
    }
  }

  std::string take() && { return std::move(bytes_); }

 private:
  void append(const void* data, size_t size) {
    if (size > 0) bytes_.append(static_cast<const char*>(data), size);
  }

  std::string bytes_;
};

/// Throws an Error if the bytes run out.
class ArchiveReader {
 public:
  explicit ArchiveReader(std::string_view bytes) : rest_(bytes) {}

  template <class T>
  void read(T& value) {
    if constexpr (PlainData<T>) {
      copy(&value, sizeof value);
    } else if constexpr (HasFields<T>) {
      std::apply([this](auto&... field) { (read(field), ...); }, value.fields());
    } else if constexpr (requires { value.valueless_by_exception(); }) {
      choose(value, count(std::variant_size_v<T> - 1),
             std::make_index_sequence<std::variant_size_v<T>>());
      std::visit([this](auto& held) { read(held); }, value);
    } else if constexpr (PlainData<typename T::value_type>) {
      value.resize(count(rest_.size() / sizeof(typename T::value_type)));
      copy(value.data(), value.size() * sizeof(typename T::value_type));
    } else {
      value.resize(count(rest_.size()));
      for (auto& element : value) read(element);
    }
  }

  bool finished() const { return rest_.empty(); }

 private:
  template <class Variant, size_t... I>
  static void choose(Variant& value, size_t index, std::index_sequence<I...>) {
    ((index == I ? void(value.template emplace<I>()) : void()), ...);
  }

  size_t count(size_t most) {
    uint64_t number = 0;
    read(number);
    if (number > most) throw Error("the stored data is cut short");
    return number;
  }

  void copy(void* target, size_t size) {
    if (size > rest_.size()) throw Error("the stored data is cut short");
    if (size > 0) std::memcpy(target, rest_.data(), size);
    rest_.remove_prefix(size);
  }

  std::string_view rest_;
};

template <class T>
std::string toBytes(const T& value) {
  ArchiveWriter writer;
  writer.write(value);
  return std::move(writer).take();
}

template <class T>
T fromBytes(std::string_view bytes) {
  T value;
  ArchiveReader reader(bytes);
  reader.read(value);
  if (!reader.finished()) throw Error("the stored data is too long");
  return value;
}

}  // namespace spindrift
