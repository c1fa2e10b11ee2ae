# What every target is compiled with.
function(supple_settings target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(MSVC)
    # From Visual Studio 2022 on, /fp:precise fuses no multiply-adds. clang-cl has to be told.
    target_compile_options(${target} PRIVATE /W3 /utf-8 /fp:precise
      $<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    return()
  endif()
  # A fused multiply-add rounds differently, and would give each processor its own hash.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-fast-math -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${SUPPLE_WERROR}>:-Werror>)
  # Where gcc 12 pairs up lines that round a double to a float and widen it, it drops the rounding.
  target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  if(MINGW) # its isnan() and isinf() convert to every floating type
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
  if(SUPPLE_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${SUPPLE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${SUPPLE_SANITIZE})
  endif()
endfunction()

# For code that the tests spend longer compiling than running.
function(supple_compile_quickly target)
  if(SUPPLE_SANITIZE)
    target_compile_options(${target} PRIVATE -Og)
  elseif(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# Sets `result` to the C files in the given folders of src/, at any depth.
function(supple_sources result)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/*.c")
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${found} PARENT_SCOPE)
endfunction()
