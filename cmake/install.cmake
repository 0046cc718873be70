# What `cmake --install` puts under a prefix, and the packages that `cpack` makes of it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(include_dir ${CMAKE_INSTALL_INCLUDEDIR}/minir)
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/minir)

install(TARGETS minir EXPORT minir)
foreach(layer ir parser analysis transforms tools)
  set_target_properties(minir_${layer} PROPERTIES EXPORT_NAME ${layer})
  install(TARGETS minir_${layer} EXPORT minir INCLUDES DESTINATION ${include_dir})
endforeach()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cmake/public_headers.txt)
file(STRINGS cmake/public_headers.txt headers REGEX "^[a-z]")
foreach(header IN LISTS headers)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION ${include_dir}/${folder})
endforeach()

install(FILES tools/completion.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME minir)
install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)
install(DIRECTORY docs examples TYPE DOC PATTERN build EXCLUDE)

configure_file(cmake/minir-config.cmake.in minir-config.cmake @ONLY)
write_basic_package_version_file(minir-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT minir NAMESPACE minir:: FILE minir-targets.cmake DESTINATION ${config_dir})
install(FILES ${PROJECT_BINARY_DIR}/minir-config.cmake
  ${PROJECT_BINARY_DIR}/minir-config-version.cmake DESTINATION ${config_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The minir authors")
  set(CPACK_PACKAGE_DESCRIPTION "Reads, transforms, explains and runs MLIR's loops and buffers.")
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  if(fmt_FOUND)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libfmt-dev)
  else()
    # The package then holds the fetched fmt, in the same files as Debian's.
    set(CPACK_DEBIAN_PACKAGE_CONFLICTS libfmt-dev)
  endif()
  include(CPack)
endif()
