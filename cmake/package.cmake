# Installs the library with the files that CMake and pkg-config find it by, and sets up CPack.
# Each file finds the others by a relative path, so the prefix can be moved.

include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/amil)
set_target_properties(amil_headers PROPERTIES EXPORT_NAME headers)
install(TARGETS amil amil_headers amil_boost_graph amil_plugin_host EXPORT amil-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY plugin/include/ adapters/boost_graph/include/ adapters/mpi/include/ TYPE INCLUDE)
install(EXPORT amil-targets NAMESPACE amil:: DESTINATION ${config_folder})

# A release serves the projects that ask for it or an earlier one.
write_basic_package_version_file(amil-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/amil-config.cmake ${PROJECT_BINARY_DIR}/amil-config-version.cmake
        DESTINATION ${config_folder})

file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/amil.pc.in amil.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/amil.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The amil project")
  set(CPACK_PACKAGE_DESCRIPTION "A library for C and for Boost.Graph, and the amil command.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Only suggested: apt would remove another release of Boost to install this one.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libboost-dev)
  include(CPack)
endif()
