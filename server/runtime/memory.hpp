#pragma once

// glibc keeps what a thread has freed for that thread's later use. After reading a large map, that is
// hundreds of megabytes for each worker.

namespace cotile {

// Call it once, before any thread starts.
void limit_idle_memory();

// Gives free memory back to the system. It takes a few milliseconds, so call it only after heavy work.
void release_free_memory();

}  // namespace cotile
