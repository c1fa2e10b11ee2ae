# The reference scene as a module of its own, for wasm.test.mjs.
supple_wasm_module(reference-wasm reference ../core/reference_scene.c ../core/reference_chains.c
  ../core/reference_deformers.c ../core/reference_particles.c ../core/meshes.c)
target_include_directories(reference-wasm PRIVATE ..)
target_link_libraries(reference-wasm PRIVATE supple)
target_link_options(reference-wasm PRIVATE
  LINKER:--export=reference_scene_hash,--export=sup_isa_name,--export=sup_isa_available)
