# Programs whose output must be the same from every build. A cross build has only these.
if(TARGET core_helpers)
  add_library(reference_scene ALIAS core_helpers)
else()
  file(GLOB sources CONFIGURE_DEPENDS ../core/reference_*.c ../core/meshes.c)
  add_library(reference_scene STATIC ${sources})
  supple_settings(reference_scene)
  target_include_directories(reference_scene PUBLIC ..)
  target_link_libraries(reference_scene PUBLIC supple)
endif()

foreach(name print_hashes print_operations)
  add_executable(${name} ${name}.c)
  supple_settings(${name})
  target_link_libraries(${name} PRIVATE reference_scene)
endforeach()

add_executable(play_cooked play_cooked.c)
supple_settings(play_cooked)
if(WIN32) # the other programs try the static library
  target_link_libraries(play_cooked PRIVATE supple::shared)
else()
  target_link_libraries(play_cooked PRIVATE supple::static)
endif()
