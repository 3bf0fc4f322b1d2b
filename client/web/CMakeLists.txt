# The target `editor` leaves the bundled editor in this folder's dist/ in the build tree.

include(ExternalProject)
find_program(NODE node REQUIRED)

set(COTILE_BUILT_EDITOR "" CACHE PATH "Another build's dist/, to use in place of bundling the editor again")
if(COTILE_BUILT_EDITOR)
  add_custom_target(editor)
  set_target_properties(editor PROPERTIES DIST_FOLDER ${COTILE_BUILT_EDITOR})
  return()
endif()

# The module is compiled without the host's headers, so it gets a link to just these.
find_path(PROTOZERO_PARENT protozero/pbf_reader.hpp REQUIRED)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
file(CREATE_LINK ${PROTOZERO_PARENT}/protozero ${generated}/protozero SYMBOLIC)

file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/cotile/v1/*.proto)
set(bridge ${CMAKE_CURRENT_SOURCE_DIR}/src/gen/bridge_pb.ts ${generated}/bridge.pb.cc)
add_custom_command(
  OUTPUT ${bridge}
  COMMAND ${CMAKE_COMMAND} -E make_directory src/gen
  COMMAND protobuf::protoc -Iwasm -I${PROJECT_SOURCE_DIR}/proto --plugin=../node_modules/.bin/protoc-gen-es
          --es_out=src/gen --es_opt=target=ts,rewrite_imports=./cotile/v1/*:@cotile/sdk/gen
          --include_imports --descriptor_set_out=${generated}/bridge.binpb bridge.proto
  COMMAND ${NODE} wasm/generate.mjs ${generated}/bridge.binpb ${generated}
  DEPENDS wasm/bridge.proto wasm/generate.mjs ${schemas} ${npm_packages}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Generating both ends of the editor's bridge"
  VERBATIM)
add_custom_target(editor-messages DEPENDS ${bridge})
add_dependencies(editor-messages typescript-messages)

set(wasm ${CMAKE_CURRENT_BINARY_DIR}/wasm/cotile.wasm)
ExternalProject_Add(editor-wasm
  SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/wasm
  BINARY_DIR ${CMAKE_CURRENT_BINARY_DIR}/wasm
  CMAKE_ARGS --toolchain ${PROJECT_SOURCE_DIR}/scripts/cmake/wasm32.cmake -DCMAKE_BUILD_TYPE=MinSizeRel
             -DCMAKE_COMPILE_WARNING_AS_ERROR=${CMAKE_COMPILE_WARNING_AS_ERROR} -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
             -DCMAKE_UNITY_BUILD=${CMAKE_UNITY_BUILD} -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DGENERATED=${generated}
  DEPENDS editor-messages
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${wasm}
  INSTALL_COMMAND "")

file(GLOB page CONFIGURE_DEPENDS *.html *.svg)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* ../typescript/src/*)
list(FILTER sources EXCLUDE REGEX "/src/gen/")
set(dist ${CMAKE_CURRENT_BINARY_DIR}/dist)
add_custom_command(
  OUTPUT ${dist}/main.js
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.mjs ${wasm} ${dist}
  DEPENDS bundle.mjs tsconfig.json ${page} ${sources} ${bridge} ${wasm}
  COMMENT "Bundling the editor")
add_custom_target(editor DEPENDS ${dist}/main.js)
add_dependencies(editor editor-wasm)
set_target_properties(editor PROPERTIES DIST_FOLDER ${dist})
