# The package is put together in build/python, which can go on PYTHONPATH as it is.

# Its Python belongs with the libraries: conda's in its environment, and otherwise the system's.
find_program(Python_EXECUTABLE python3 NO_SYSTEM_ENVIRONMENT_PATH HINTS ${dnnl_DIR}/../../../bin)
find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  find_package(pybind11 2.10 CONFIG QUIET)
endif()
if(NOT pybind11_FOUND)
  message(STATUS "Python's headers or pybind11 were not found: the Python package is left out")
  return()
endif()

set(package ${PROJECT_BINARY_DIR}/python/amil)
file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS amil/*.py amil/*.pyi amil/py.typed)
foreach(source IN LISTS sources)
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()

Python_add_library(amil_python MODULE WITH_SOABI
  native/adjacency.cpp
  native/answers.cpp
  native/arrays.cpp
  native/graph.cpp
  native/graph_input.cpp
  native/module.cpp
  native/reading.cpp
)
set_target_properties(amil_python PROPERTIES
  OUTPUT_NAME _native
  LIBRARY_OUTPUT_DIRECTORY ${package}
  INSTALL_RPATH $ORIGIN)
target_link_libraries(amil_python PRIVATE amil::amil amil_files amil_report pybind11::headers)
# Little here runs once for each row, and full optimisation doubles the time to compile it.
target_compile_options(amil_python PRIVATE $<$<CONFIG:Release>:-O1>)
# Each library that is linked and not used would slow the import.
target_link_options(amil_python PRIVATE LINKER:--as-needed LINKER:--exclude-libs,ALL)
amil_add_product(amil_python)

# For setup.py, which puts both in the package's folder.
install(TARGETS amil_python DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS amil LIBRARY DESTINATION . COMPONENT python EXCLUDE_FROM_ALL NAMELINK_SKIP)
