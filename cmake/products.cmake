# What users get, as opposed to the tests: the target `products` builds it all.

include(GNUInstallDirs)

if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(products)
endif()

function(amil_add_product target)
  # Keeps the way to dependencies outside the system's folders, as in a conda environment.
  set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  if(PROJECT_IS_TOP_LEVEL)
    add_dependencies(products ${target})
  endif()
endfunction()

function(amil_install_program target)
  amil_add_product(${target})
  # A relative path to libamil.so, so that the prefix can be moved.
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
  if(AMIL_INSTALL)
    install(TARGETS ${target})
  endif()
endfunction()
