#include "server/runtime/memory.hpp"

#include <malloc.h>

namespace cotile {

// Left alone, glibc raises these two thresholds to 32 MB and 64 MB. malloc_trim() does not shrink the end of
// a worker's heap, so each worker could then keep that much.
void limit_idle_memory() {
  constexpr int threshold_bytes = 2 << 20;
  mallopt(M_MMAP_THRESHOLD, threshold_bytes);
  mallopt(M_TRIM_THRESHOLD, threshold_bytes);
}

void release_free_memory() {
  malloc_trim(0);
}

}  // namespace cotile
