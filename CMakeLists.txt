cmake_minimum_required(VERSION 3.21)
project(supple VERSION 0.1.0 LANGUAGES C)

option(SUPPLE_TOOLS "Build the io library and the supple command" OFF)
option(SUPPLE_TESTS "Build the tests and examples" OFF)
option(SUPPLE_WERROR "Treat warnings as errors" OFF)
set(SUPPLE_SANITIZE "" CACHE STRING "Sanitisers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON) # for clang-tidy and editors
endif()

include(cmake/settings.cmake)
include(cmake/core.cmake)
if(SUPPLE_TOOLS)
  include(cmake/tools.cmake)
endif()
if(SUPPLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
