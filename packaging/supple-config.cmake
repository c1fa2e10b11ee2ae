# find_package(supple) gives supple::static, supple::shared, and supple::supple, which is the shared
# library if BUILD_SHARED_LIBS is on and the static one otherwise.
if(UNIX)
  include(CMakeFindDependencyMacro)
  find_dependency(Threads)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/supple-targets.cmake")

if(NOT TARGET supple::supple)
  add_library(supple::supple INTERFACE IMPORTED)
  if(BUILD_SHARED_LIBS AND TARGET supple::shared)
    target_link_libraries(supple::supple INTERFACE supple::shared)
  else()
    target_link_libraries(supple::supple INTERFACE supple::static)
  endif()
endif()
