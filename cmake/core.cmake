# libsupple, which needs only libc and libm. `supple` is the static library and `supple-shared` the
# shared one; supple::supple is whichever BUILD_SHARED_LIBS asks for.
supple_sources(core_sources core pose collide inertia soft chain jiggle deform particles texture cook world
  scene threads)
list(FILTER core_sources EXCLUDE REGEX "/kernels/for_[^/]*$")
if(CMAKE_C_COMPILER_ID STREQUAL MSVC)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/threads/pool.c
    PROPERTIES COMPILE_OPTIONS /experimental:c11atomics)
endif()

# Only a kernel file is compiled for its instruction set, so the library runs on any processor.
function(supple_kernels name)
  set(sources soft chain jiggle deform particles)
  list(TRANSFORM sources REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/kernels/for_${name}.c")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${ARGN}")
  set(core_sources ${core_sources} ${sources} PARENT_SCOPE)
endfunction()

# Apple's builds may be for another processor than the host's, or for several.
set(processor ${CMAKE_SYSTEM_PROCESSOR})
if(APPLE AND CMAKE_OSX_ARCHITECTURES)
  set(processor "${CMAKE_OSX_ARCHITECTURES}")
elseif(CMAKE_C_COMPILER_ARCHITECTURE_ID AND MSVC)
  set(processor ${CMAKE_C_COMPILER_ARCHITECTURE_ID})
endif()

# An engine without SIMD refuses the whole wasm module, so it could never run the scalar kernels.
if(NOT processor STREQUAL wasm32)
  supple_kernels(scalar)
endif()
set(kernel_family)
if(processor MATCHES "^(x86_64|AMD64|amd64|x64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set(kernel_family SUP_KERNELS_X86)
  # gcc for Windows aligns the stack to 16 bytes only, yet spills wider registers as if aligned.
  set(spills)
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    set(spills -Wa,-muse-unaligned-vector-move)
  endif()
  supple_kernels(sse2)
  supple_kernels(avx2 $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2> ${spills})
  supple_kernels(avx512 $<IF:$<BOOL:${MSVC}>,/arch:AVX512,-mavx512f> ${spills})
elseif(processor MATCHES "^(aarch64|arm64|ARM64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set(kernel_family SUP_KERNELS_NEON)
  supple_kernels(neon)
elseif(processor STREQUAL wasm32)
  set(kernel_family SUP_KERNELS_WASM)
  supple_kernels(wasm $<$<CONFIG:Release>:-O2> -fno-lto -mllvm -disable-lsr) # see wasm.cmake
endif()

if(UNIX)
  find_package(Threads REQUIRED) # part of libc on most systems
endif()

function(supple_library target kind)
  string(TOUPPER ${kind} type)
  add_library(${target} ${type} ${ARGN})
  add_library(supple::${kind} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${kind} OUTPUT_NAME supple)
  supple_settings(${target})
  target_compile_definitions(${target} PRIVATE ${kernel_family})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  if(UNIX)
    target_link_libraries(${target} PUBLIC m PRIVATE Threads::Threads)
  endif()
endfunction()

supple_library(supple static ${core_sources})
if(MSVC) # supple.lib is the DLL's import library
  set_target_properties(supple PROPERTIES OUTPUT_NAME supple-static)
endif()

get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(can_share AND WIN32) # a DLL's objects say what it exports, so they are compiled again
  supple_library(supple-shared shared ${core_sources})
  target_compile_definitions(supple-shared PRIVATE SUP_BUILD_SHARED)
elseif(can_share) # this also lets the static library go into a game engine's plugin
  set_target_properties(supple PROPERTIES POSITION_INDEPENDENT_CODE ON)
  supple_library(supple-shared shared $<TARGET_OBJECTS:supple>)
  # No release breaks a program that was linked to an earlier one, so the SONAME never changes.
  set_target_properties(supple-shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
endif()
if(can_share AND NOT SUPPLE_INSTALL)
  set_target_properties(supple-shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(can_share AND BUILD_SHARED_LIBS)
  add_library(supple::supple ALIAS supple-shared)
else()
  add_library(supple::supple ALIAS supple)
endif()
