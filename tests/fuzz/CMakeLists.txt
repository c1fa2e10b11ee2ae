# The programs that this folder's scripts run.
file(GLOB targets CONFIGURE_DEPENDS target*.c)
add_library(fuzz_targets STATIC EXCLUDE_FROM_ALL ${targets} playing.c)
supple_settings(fuzz_targets)
supple_compile_quickly(fuzz_targets)
target_link_libraries(fuzz_targets PUBLIC io_helpers supple-commands)

function(supple_fuzz_program name)
  add_executable(${name} ${ARGN})
  supple_settings(${name})
  supple_compile_quickly(${name})
  target_link_libraries(${name} PRIVATE fuzz_targets test_support)
endfunction()

supple_fuzz_program(fuzz_samples samples.c)
supple_fuzz_program(fuzz_replay replay.c)
supple_fuzz_program(fuzz_cut cut.c)
supple_fuzz_program(fuzz_starve_core starve_core.c)

# Other builds only compile it, so that it cannot fall behind.
add_library(fuzz_driver OBJECT fuzzer.c json_mutation.c)
supple_settings(fuzz_driver)
supple_compile_quickly(fuzz_driver)
target_link_libraries(fuzz_driver PRIVATE fuzz_targets)
if(CMAKE_C_FLAGS MATCHES "sanitize=fuzzer")
  supple_fuzz_program(fuzzer $<TARGET_OBJECTS:fuzz_driver>)
  set_target_properties(fuzzer PROPERTIES LINKER_LANGUAGE C)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzer fuzz_samples)
endif()

# It replaces malloc, which needs glibc, and runs the command's own main().
include(CheckFunctionExists)
check_function_exists(__libc_malloc SUPPLE_HAS_LIBC_MALLOC)
if(SUPPLE_HAS_LIBC_MALLOC AND NOT SUPPLE_SANITIZE MATCHES thread)
  supple_fuzz_program(fuzz_starve starve.c heap.c ${PROJECT_SOURCE_DIR}/src/cli/main.c)
  target_link_options(fuzz_starve PRIVATE LINKER:--wrap=main)
endif()
