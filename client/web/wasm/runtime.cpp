// What the module needs besides the calls in bridge.proto.

#include <__verbose_abort>
#include <cstddef>
#include <string>

namespace cotile::web {

// The page writes a request here, calls an export, and reads the reply from here.
std::string buffer;

extern "C" __attribute__((export_name("resizeBuffer"))) char* resize_buffer(std::size_t bytes) {
  buffer.resize(bytes);
  return buffer.data();
}

}  // namespace cotile::web

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)

// The standard library would print before it aborts, and printing needs imports that a page does not have.
void std::__libcpp_verbose_abort(const char* /*format*/, ...) {
  __builtin_trap();
}

extern "C" [[noreturn]] void abort_message(const char* /*format*/, ...) {
  __builtin_trap();
}

// protozero throws at malformed bytes. The page has encoded or decoded every request, so that would be a bug.
extern "C" void* __cxa_allocate_exception(std::size_t /*bytes*/) noexcept {
  __builtin_trap();
}

extern "C" [[noreturn]] void __cxa_throw(void* /*exception*/, void* /*type*/, void* (* /*destroy*/)(void*)) {
  __builtin_trap();
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
