# supple.wasm: the public API, and malloc and free for the host's arrays. It is a reactor, which has
# no main: the host calls _initialize once, and then any export.
find_program(WASM_OPT wasm-opt REQUIRED)

# All but the kernels is built for size, and optimised again as a whole when it is linked.
target_compile_options(supple PRIVATE
  "$<$<CONFIG:Release>:-Oz;-flto;-fno-vectorize;-fno-slp-vectorize;-fno-unroll-loops>")

# A crowd's time is spent in these too.
set(hot chain/tick chain/step chain/skeleton chain/read)
list(TRANSFORM hot REPLACE ".+" "src/\\0.c")
set_source_files_properties(${hot} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

add_executable(supple-linked $<TARGET_OBJECTS:supple>)
set_target_properties(supple-linked PROPERTIES LINKER_LANGUAGE C SUFFIX .wasm)
target_link_options(supple-linked PRIVATE
  -mexec-model=reactor
  -O0 # or clang runs wasm-opt itself
  LINKER:-mllvm,-disable-lsr # strength reduction leaves addresses that offsets cannot hold
  LINKER:-mllvm,-inline-threshold=-15000 # the compiler has inlined all that is worth it
  LINKER:--export-dynamic,--export=malloc,--export=free
  LINKER:--export-table,--growable-table # for callbacks
  LINKER:--stack-first,-z,stack-size=1048576 # an overflow traps, and cannot overwrite data
  $<$<CONFIG:Release>:LINKER:--strip-debug>)

# With low memory unused, constants fold into the offsets of loads and stores. Small functions gzip
# better than their inlined sum.
set(shrink -Oz --low-memory-unused --zero-filled-memory --one-caller-inline-max-function-size=0
  --strip-debug --strip-producers --strip-target-features)
add_custom_command(OUTPUT supple.wasm DEPENDS supple-linked COMMAND_EXPAND_LISTS VERBATIM
  COMMAND ${WASM_OPT} $<TARGET_FILE:supple-linked> -o supple.wasm
          "$<IF:$<CONFIG:Release>,${shrink},--debuginfo>")
add_custom_target(supple-wasm ALL DEPENDS supple.wasm)
