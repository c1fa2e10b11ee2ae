# FOLDER/test_NAME.c is a cmocka program, and FOLDER/NAME.test.mjs a node:test script. CTest calls
# either FOLDER_NAME. A NAME that ends in ".full" is slow, and gets the label `full`.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_program(NODE NAMES node nodejs)
set(SUPPLE_WASM_BUILD "" CACHE PATH "A wasm build to test beside this one")
set(SUPPLE_OTHER_BUILD "" CACHE PATH "Another compiler's build, whose hashes must match")
set(SUPPLE_ARM_BUILDS "" CACHE STRING "Builds for AArch64 to run under qemu, joined by colons")
set(SUPPLE_WINDOWS_BUILD "" CACHE PATH "A MinGW build to run under Wine")
get_filename_component(SUPPLE_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared ABSOLUTE)

# There are many programs to link, and lld takes half the time.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=lld SUPPLE_HAS_LLD)
if(SUPPLE_HAS_LLD)
  add_link_options(-fuse-ld=lld)
endif()

# These start first, so that none is left running alone at the end.
set(longest_tests "^(core_(determinism|body_contact|self_contact|connectors)|cli_scene_loading|example_hammock|wasm)")

# These spend their time in arithmetic whose code other tests also reach.
set(slow_when_sanitised "^(core_(connectors|convex|endurance|hulls|self_contact|sleep|solids|\
stability|stacks)|example_hammock_.*|cli_proxy|external_three_vrm)$")

function(supple_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  if(name MATCHES "${longest_tests}")
    set_tests_properties(${name} PROPERTIES COST 100)
  endif()
  if(name MATCHES "\\.full$")
    set_tests_properties(${name} PROPERTIES LABELS full TIMEOUT 1800)
  elseif(SUPPLE_SANITIZE MATCHES address AND name MATCHES "${slow_when_sanitised}")
    set_tests_properties(${name} PROPERTIES LABELS full_sanitised TIMEOUT 300)
  else()
    set_tests_properties(${name} PROPERTIES TIMEOUT 300)
  endif()
endfunction()

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support OBJECT ${support})
supple_settings(test_support)
target_link_libraries(test_support PUBLIC PkgConfig::CMOCKA Threads::Threads)
target_include_directories(test_support
  PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(test_support PUBLIC _GNU_SOURCE
  SUPPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SUPPLE_SHARED_DIR="${SUPPLE_SHARED_DIR}")

# The folder's other C files, and those in support/, are linked into each of its programs.
function(supple_test_folder folder library)
  file(GLOB programs CONFIGURE_DEPENDS ${folder}/test_*.c)
  file(GLOB helpers CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
  add_library(${folder}_helpers STATIC EXCLUDE_FROM_ALL ${helpers})
  supple_settings(${folder}_helpers)
  target_link_libraries(${folder}_helpers PUBLIC ${library} test_support)
  foreach(program ${programs})
    string(REGEX REPLACE ".*/test_(.*)\\.c" "${folder}_\\1" name ${program})
    add_executable(${name} ${program})
    supple_settings(${name})
    supple_compile_quickly(${name})
    target_link_libraries(${name} PRIVATE ${folder}_helpers)
    supple_add_test(${name} ${name})
  endforeach()
endfunction()

# Scripts run in the repository's root, with SUPPLE set to the command's path and SUPPLE_BUILD to
# this build's folder.
function(supple_test_scripts)
  file(GLOB scripts CONFIGURE_DEPENDS */*.test.mjs)
  if(SUPPLE_SANITIZE) # these compare and inspect what is shipped
    list(FILTER scripts EXCLUDE REGEX "/(builds|compat|docs|install|wasm|web)/[^/]*$")
  endif()
  if(NOT SUPPLE_BENCH)
    list(FILTER scripts EXCLUDE REGEX "/bench/[^/]*$")
  endif()
  set(environment SUPPLE=${PROJECT_BINARY_DIR}/supple SUPPLE_BUILD=${PROJECT_BINARY_DIR}
    SUPPLE_WASM_BUILD=${SUPPLE_WASM_BUILD} SUPPLE_OTHER_BUILD=${SUPPLE_OTHER_BUILD}
    SUPPLE_ARM_BUILDS=${SUPPLE_ARM_BUILDS} SUPPLE_WINDOWS_BUILD=${SUPPLE_WINDOWS_BUILD})
  if(scripts AND NOT NODE)
    message(FATAL_ERROR "The command's tests need Node.js 18 or later")
  endif()
  foreach(script ${scripts})
    string(REGEX REPLACE ".*/([^/]*)/([^/]*)\\.test\\.mjs" "\\1_\\2" name ${script})
    supple_add_test(${name} ${NODE} --test-reporter=tap ${script})
    set_tests_properties(${name} PROPERTIES
      ENVIRONMENT "${environment}" WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endforeach()
endfunction()

supple_test_folder(core supple)
if(SUPPLE_TOOLS)
  supple_test_folder(io supple-io)
  supple_test_folder(preview supple-commands)
  supple_test_folder(cli supple-commands)
  add_subdirectory(fuzz)
  supple_test_scripts()
endif()
if(SUPPLE_BENCH)
  supple_test_folder(bench supple-benchmarks)
endif()

add_subdirectory(builds)
add_subdirectory(outputs)

file(GLOB case_printers CONFIGURE_DEPENDS shaders/*.c)
add_executable(print_case ${case_printers})
supple_settings(print_case)
supple_compile_quickly(print_case)
target_link_libraries(print_case PRIVATE core_helpers)

foreach(name hello fireworks)
  add_executable(example_${name} ${PROJECT_SOURCE_DIR}/examples/${name}.c)
  supple_settings(example_${name})
  target_link_libraries(example_${name} PRIVATE supple)
  supple_add_test(example_${name} example_${name})
endforeach()

include(CheckLanguage)
check_language(CXX)
pkg_check_modules(BULLET IMPORTED_TARGET bullet)
if(BULLET_FOUND AND CMAKE_CXX_COMPILER)
  enable_language(CXX)
  add_executable(example_hammock ${PROJECT_SOURCE_DIR}/examples/hammock.cpp)
  supple_settings(example_hammock)
  target_compile_features(example_hammock PRIVATE cxx_std_17)
  target_link_libraries(example_hammock PRIVATE supple PkgConfig::BULLET)
  foreach(kg 1 5 30)
    supple_add_test(example_hammock_${kg}kg example_hammock ${kg})
  endforeach()
else()
  message(STATUS "Skipped: examples/hammock.cpp needs Bullet (libbullet-dev) and a C++ compiler")
endif()
