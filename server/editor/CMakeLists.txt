get_target_property(dist editor DIST_FOLDER)
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/client/web/src/main.tsx OR NOT EXISTS ${PROJECT_SOURCE_DIR}/client/web/wasm/CMakeLists.txt)
  # Until the editor has an entry point, there is nothing to embed.
  cotile_library(editor SOURCES serve.cpp ${CMAKE_CURRENT_BINARY_DIR}/none.cpp PUBLIC cotile::api)
  file(CONFIGURE OUTPUT none.cpp CONTENT "#include <cotile/editor/files.hpp>\nstd::span<const cotile::editor::File> cotile::editor::files() { return {}; }\n")
  return()
endif()
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/files.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/embed.mjs ${dist} ${embedded}
  DEPENDS embed.mjs ${dist}/main.js
  COMMENT "Embedding the editor")

cotile_library(editor SOURCES serve.cpp PUBLIC cotile::api)

# On its own, so that nothing but the final link waits for the bundle.
add_library(cotile_editor_files STATIC ${embedded})
target_include_directories(cotile_editor_files PRIVATE .)
add_dependencies(cotile_editor_files editor)
target_link_libraries(cotile_editor INTERFACE cotile_editor_files)
