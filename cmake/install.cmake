# What `cmake --install` copies. Nothing in it holds the prefix, so the whole can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(data_folder ${CMAKE_INSTALL_DATADIR}/supple)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/supple)

set(libraries supple)
if(TARGET supple-shared)
  list(APPEND libraries supple-shared)
endif()
install(TARGETS ${libraries} EXPORT supple INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/supple TYPE INCLUDE)
install(DIRECTORY shaders DESTINATION ${data_folder})
install(FILES LICENSE TYPE DOC RENAME copyright)

install(EXPORT supple NAMESPACE supple:: FILE supple-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(supple-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES packaging/supple-config.cmake ${PROJECT_BINARY_DIR}/supple-config-version.cmake
  DESTINATION ${package_folder})

file(RELATIVE_PATH pc_include_folder
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(pc_private_libraries)
if(UNIX)
  set(pc_private_libraries "-lm -pthread")
endif()
configure_file(packaging/supple.pc.in supple.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/supple.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT SUPPLE_TOOLS)
  return()
endif()

install(TARGETS supple-cli)
configure_file(packaging/supple.1.in supple.1 @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/supple.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES schema/scene.schema.json DESTINATION ${data_folder})

# The manual and all that it links to lie as they do in the source, so its links and commands hold.
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN *.mjs EXCLUDE PATTERN examples/web EXCLUDE)
install(DIRECTORY web/editor/gallery DESTINATION ${CMAKE_INSTALL_DOCDIR}/web/editor)
install(FILES web/package/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/web/package)

# Whether the page has been built is not known until then.
install(DIRECTORY web/editor/dist/ DESTINATION ${data_folder}/editor OPTIONAL PATTERN *.map EXCLUDE)
install(CODE "if(NOT EXISTS [[${PROJECT_SOURCE_DIR}/web/editor/dist/index.html]])
  message(WARNING \"Installed without the editor's page. Run `make editor`, and install again.\")
endif()")
