// For LD_PRELOAD. Once the file that FAIL_SYNC_ONCE_IF names is there, one sync fails, and later ones
// succeed, as on Linux after a write error.

#include <cerrno>
#include <cstdlib>

#include <sys/syscall.h>
#include <unistd.h>

namespace {

int sync_or_fail(long call, int descriptor) {
  const char* trigger = std::getenv("FAIL_SYNC_ONCE_IF");
  if (trigger == nullptr || unlink(trigger) != 0) return static_cast<int>(syscall(call, descriptor));
  errno = EIO;
  return -1;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved.
extern "C" int fsync(int descriptor) {
  return sync_or_fail(SYS_fsync, descriptor);
}

extern "C" int fdatasync(int descriptor) {
  return sync_or_fail(SYS_fdatasync, descriptor);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
