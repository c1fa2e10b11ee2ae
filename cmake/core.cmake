# libsupple, which needs only libc and libm.
supple_sources(core_sources core pose collide inertia soft chain jiggle deform particles texture cook world
  scene threads)
list(FILTER core_sources EXCLUDE REGEX "/kernels/for_[^/]*$")
add_library(supple ${core_sources})
add_library(supple::supple ALIAS supple)
supple_settings(supple)
target_include_directories(supple PUBLIC ${PROJECT_SOURCE_DIR}/include)
if(BUILD_SHARED_LIBS)
  target_compile_definitions(supple PRIVATE SUP_BUILD_SHARED)
endif()
if(UNIX)
  find_package(Threads REQUIRED) # part of libc on most systems
  target_link_libraries(supple PUBLIC m PRIVATE Threads::Threads)
endif()
if(MSVC)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/threads/pool.c
    PROPERTIES COMPILE_OPTIONS /experimental:c11atomics)
endif()

# Only a kernel file is compiled for its instruction set, so the library runs on any processor.
function(supple_kernels name)
  set(sources soft chain jiggle deform particles)
  list(TRANSFORM sources REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/kernels/for_${name}.c")
  target_sources(supple PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

# An engine without SIMD refuses the whole wasm module, so it could never run the scalar kernels.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  supple_kernels(scalar)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  target_compile_definitions(supple PRIVATE SUP_KERNELS_X86)
  supple_kernels(sse2)
  supple_kernels(avx2 $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2>)
  supple_kernels(avx512 $<IF:$<BOOL:${MSVC}>,/arch:AVX512,-mavx512f>)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  target_compile_definitions(supple PRIVATE SUP_KERNELS_NEON)
  supple_kernels(neon)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  target_compile_definitions(supple PRIVATE SUP_KERNELS_WASM)
  supple_kernels(wasm $<$<CONFIG:Release>:-O2> -fno-lto -mllvm -disable-lsr) # see wasm.cmake
endif()
