#include "engine/core/huge_pages.h"

#include <sys/mman.h>

#include <memory>

namespace spindrift {

void preferHugePages(void* memory, size_t bytes) {
  constexpr size_t kHugePage = size_t{2} << 20;
  if (std::align(kHugePage, kHugePage, memory, bytes)) {
    madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
}

}  // namespace spindrift
