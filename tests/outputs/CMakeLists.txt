# The scripts here preload this into the command.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_library(mishap MODULE mishap.c)
  target_compile_definitions(mishap PRIVATE _GNU_SOURCE)
  target_compile_options(mishap PRIVATE -U_FORTIFY_SOURCE) # which defines open() inline
  target_link_libraries(mishap PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(mishap PROPERTIES C_VISIBILITY_PRESET default)
endif()
