# `cmake --install` gives the programs (component "programs") and the bot library (component "sdk").

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

foreach(program IN ITEMS cotile cotile-server)
  if(TARGET ${program})
    install(TARGETS ${program} COMPONENT programs)
  endif()
endforeach()

install(TARGETS cotile_messages cotile_base cotile_map cotile_view cotile_wire cotile_edits cotile_core cotile_sdk
  EXPORT cotile COMPONENT sdk INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/cotile)

# All installed headers lie under cotile/, so their includes are rewritten to match.
function(as_installed variable)
  string(REGEX REPLACE "(^|\")(common/|client/core/)" "\\1cotile/\\2" text "${${variable}}")
  string(REPLACE "client/cpp/cotile/" "cotile/" text "${text}")
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

set(staged ${PROJECT_BINARY_DIR}/installed-headers)
file(REMOVE_RECURSE ${staged})
file(GLOB_RECURSE public_headers RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
  common/base/*.hpp common/map/*.hpp common/wire/*.hpp common/edits/edits.hpp client/core/*.hpp client/cpp/cotile/*.hpp)
foreach(header IN LISTS public_headers)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} contents)
  as_installed(contents)
  as_installed(header)
  file(WRITE ${staged}/${header} "${contents}")
endforeach()

install(DIRECTORY ${staged}/cotile/ ${PROJECT_BINARY_DIR}/generated/cotile/v1
  DESTINATION ${headers} COMPONENT sdk
  FILES_MATCHING PATTERN *.hpp PATTERN *.pb.h REGEX "/(store|archive|merging)\\.pb\\.h$" EXCLUDE)
install(DIRECTORY proto/cotile/v1 DESTINATION ${headers} COMPONENT sdk REGEX "/(store|archive|merging)\\.proto$" EXCLUDE)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/cotile)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/cotile-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT cotile NAMESPACE cotile:: FILE cotile-targets.cmake DESTINATION ${package} COMPONENT sdk)
install(FILES scripts/cmake/cotile-config.cmake ${PROJECT_BINARY_DIR}/cotile-config-version.cmake
  DESTINATION ${package} COMPONENT sdk)
