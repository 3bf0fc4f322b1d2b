# This folder is also a project of its own, to copy as the start of a bot.
cmake_minimum_required(VERSION 3.25)
project(island LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(cotile REQUIRED)
endif()

add_executable(island island.cpp)
target_link_libraries(island PRIVATE cotile::sdk)
