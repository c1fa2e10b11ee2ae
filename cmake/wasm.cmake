# A reactor module has no main: the host calls _initialize once, and then any export.
function(supple_wasm_module target name)
  add_executable(${target} ${ARGN})
  supple_settings(${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # With the stack first in memory, an overflow traps and cannot overwrite data.
  target_link_options(${target} PRIVATE
    -mexec-model=reactor LINKER:--stack-first LINKER:-z,stack-size=1048576
    $<$<CONFIG:Release>:LINKER:--strip-debug>)
endfunction()

# Exports the public API, and malloc and free for the host's arrays.
supple_wasm_module(supple-wasm supple $<TARGET_OBJECTS:supple>)
set_target_properties(supple-wasm PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(supple-wasm PRIVATE supple)
target_link_options(supple-wasm PRIVATE LINKER:--export-dynamic,--export=malloc,--export=free)
