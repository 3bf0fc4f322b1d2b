# The toolchain of the editor's WebAssembly module: Debian's clang, with its wasi-libc and libc++.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# Without -nostdlibinc, clang would search the host's headers too.
set(wasi_headers /usr/include/wasm32-wasi)
set(CMAKE_CXX_FLAGS_INIT
  "-fno-exceptions -fno-rtti -nostdlibinc -isystem ${wasi_headers}/c++/v1 -isystem ${wasi_headers}")

# With the stack first in memory, an overflow traps instead of overwriting data.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=1048576")
