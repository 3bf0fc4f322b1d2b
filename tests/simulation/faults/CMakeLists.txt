add_executable(simulate ../stage.cpp audit.cpp details.cpp main.cpp simulation.cpp workload.cpp)
set_target_properties(simulate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_compile_options(simulate PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(simulate PRIVATE cotile::room cotile::sdk)

set(COTILE_SIMULATION_SEEDS 500 CACHE STRING "How many seeds the tests simulate")
add_test(NAME Simulation.KeepsEveryPromiseUnderFaults COMMAND simulate 0 ${COTILE_SIMULATION_SEEDS})
add_test(NAME Simulation.ASeedReplaysExactly
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-replay $<TARGET_FILE:simulate> ${COTILE_SIMULATION_SEEDS})
