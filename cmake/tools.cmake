# The io library, the preview renderer and the supple command.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(IO_LIBRARIES REQUIRED IMPORTED_TARGET
  jansson assimp expat spng stb libwebp libwebpmux libtiff-4>=4.5 libutf8proc zlib)
pkg_check_modules(HTTP_LIBRARY REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.74)

function(supple_tool_library target folder)
  supple_sources(sources ${folder})
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${target} STATIC ${sources})
  supple_settings(${target})
  target_compile_definitions(${target} PUBLIC _GNU_SOURCE)
  target_link_libraries(${target} PUBLIC ${ARGN})
endfunction()

supple_tool_library(supple-io io supple PkgConfig::IO_LIBRARIES meshoptimizer::meshoptimizer)
supple_tool_library(supple-preview preview supple Threads::Threads)
supple_tool_library(supple-commands cli supple-io supple-preview PkgConfig::HTTP_LIBRARY)
if(SUPPLE_SANITIZE)
  supple_compile_quickly(supple-io)
  supple_compile_quickly(supple-commands)
endif()

add_executable(supple-cli src/cli/main.c)
supple_settings(supple-cli)
set_target_properties(supple-cli PROPERTIES OUTPUT_NAME supple)
target_link_libraries(supple-cli PRIVATE supple-commands)

# `supple edit` looks beside itself for its page, which `make editor` builds once for all builds,
# and then where it is installed.
include(GNUInstallDirs)
file(RELATIVE_PATH installed_page
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/supple/editor)
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/cli/edit/edit.c
  PROPERTIES COMPILE_DEFINITIONS EDIT_INSTALLED_PAGE="${installed_page}")
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/web/editor/dist ${PROJECT_BINARY_DIR}/editor SYMBOLIC)
