add_executable(bench_bot bot.cpp)
target_link_libraries(bench_bot PRIVATE cotile::sdk)

add_custom_target(bench-typescript-bot
  COMMAND ${PROJECT_SOURCE_DIR}/tests/typescript/bundle bot.ts ${CMAKE_CURRENT_BINARY_DIR}/bot.mjs
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the TypeScript bot")
add_dependencies(bench-typescript-bot typescript-messages)
