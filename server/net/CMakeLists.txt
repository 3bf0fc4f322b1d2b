find_package(Boost 1.81 REQUIRED COMPONENTS url)

cotile_library(net
  PUBLIC cotile::runtime
  PRIVATE cotile::access cotile::api cotile::editor Boost::url PkgConfig::sodium spdlog::spdlog)
# GCC treats the sources of a unity build as headers, and then warns if a coroutine holds a file-local type.
target_compile_options(cotile_net PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
# Asio would give the large frame of a finished handshake to the small coroutine that an idle socket keeps.
target_compile_definitions(cotile_net PUBLIC BOOST_ASIO_DISABLE_AWAITABLE_FRAME_RECYCLING)
