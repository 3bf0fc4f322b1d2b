find_program(NODE node REQUIRED)

# The messages are generated beside the sources, where code editors and the type checker find them.
file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/cotile/v1/*.proto)
list(FILTER schemas EXCLUDE REGEX "/(store|archive|merging)\\.proto$")
list(TRANSFORM schemas REPLACE ".*/(.*)\\.proto$" "${CMAKE_CURRENT_SOURCE_DIR}/src/gen/cotile/v1/\\1_pb.ts"
  OUTPUT_VARIABLE messages)
add_custom_command(
  OUTPUT ${messages}
  COMMAND ${NODE} generate.mjs $<TARGET_FILE:protobuf::protoc>
  DEPENDS generate.mjs ${schemas} ${npm_packages}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Generating the TypeScript SDK's messages")
add_custom_target(typescript-messages DEPENDS ${messages})
add_dependencies(typescript-messages npm-packages)
