// Large arrays that are filled at once, where faulting in small pages would take most of the time.
#pragma once

#include <cstddef>

namespace spindrift {

/// Asks the kernel to back the memory with huge pages, if it can. It is only a hint.
void preferHugePages(void* memory, size_t bytes);

/// For a vector or a string.
template <class Container>
void reserveInHugePages(Container& values, size_t count) {
  values.reserve(count);
  preferHugePages(values.data(), count * sizeof(typename Container::value_type));
}

}  // namespace spindrift
