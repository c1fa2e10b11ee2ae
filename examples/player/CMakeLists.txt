# The player is built where SDL2 and stb are found.
find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(PLAYER QUIET IMPORTED_TARGET sdl2>=2.0.18 stb)
endif()
if(NOT PLAYER_FOUND)
  message(STATUS "Skipped: examples/player needs SDL2 (libsdl2-dev) and stb (libstb-dev)")
  return()
endif()

# The shaders go into the program as bytes.
file(READ shaders.glsl bytes HEX)
string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
file(CONFIGURE OUTPUT shaders.glsl.inc CONTENT "${bytes}0\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders.glsl)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(supple-player ${sources})
supple_settings(supple-player)
target_include_directories(supple-player PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(supple-player PRIVATE supple::supple PkgConfig::PLAYER)
set_target_properties(supple-player PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
