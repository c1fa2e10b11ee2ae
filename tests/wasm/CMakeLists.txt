# The reference scene, as a module that imports the API and the memory of supple.wasm.
file(GLOB sources CONFIGURE_DEPENDS ../core/reference_*.c)
add_executable(reference ${sources} ../core/meshes.c calloc.c)
supple_settings(reference)
supple_compile_quickly(reference)
set_target_properties(reference PROPERTIES
  SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(reference PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
target_link_options(reference PRIVATE -nostdlib -O0
  LINKER:--no-entry,--import-memory,--allow-undefined,--global-base=4194304,-z,stack-size=1048576
  LINKER:--export=reference_scene_hash,--export=__global_base,--export=__heap_base)
