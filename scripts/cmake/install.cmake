# `cmake --install` gives the programs (component "programs") and the bot library (component "sdk").

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

foreach(program IN ITEMS cotile cotile-server)
  if(TARGET ${program})
    install(TARGETS ${program} COMPONENT programs)
  endif()
endforeach()

install(TARGETS cotile_messages cotile_map cotile_proto cotile_core cotile_sdk
  EXPORT cotile COMPONENT sdk INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/cotile)
install(DIRECTORY common/map proto client/core client/sdk ${PROJECT_BINARY_DIR}/generated/cotile/v1
  DESTINATION ${headers} COMPONENT sdk
  FILES_MATCHING PATTERN *.hpp PATTERN *.pb.h
  PATTERN internal EXCLUDE PATTERN cotile EXCLUDE REGEX "/(store|archive)\\.pb\\.h$" EXCLUDE)
install(DIRECTORY proto/cotile/v1 DESTINATION ${headers} COMPONENT sdk REGEX "/(store|archive)\\.proto$" EXCLUDE)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/cotile)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/cotile-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT cotile NAMESPACE cotile:: FILE cotile-targets.cmake DESTINATION ${package} COMPONENT sdk)
install(FILES scripts/cmake/cotile-config.cmake ${PROJECT_BINARY_DIR}/cotile-config-version.cmake
  DESTINATION ${package} COMPONENT sdk)
