# Installation, the files that other builds find amil by, and the .deb and .tar.gz.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Every installed file finds the others by a relative path, so the prefix can be moved.
file(RELATIVE_PATH amil_bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})

if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(products COMMENT "Built what gets installed")
endif()

function(amil_add_product target)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  if(PROJECT_IS_TOP_LEVEL)
    add_dependencies(products ${target})
  endif()
endfunction()

function(amil_install_program target)
  amil_add_product(${target})
  set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN/${amil_bin_to_lib}")
  if(AMIL_INSTALL)
    install(TARGETS ${target} COMPONENT commands)
  endif()
endfunction()
