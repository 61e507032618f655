find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_path(LIBSVM_INCLUDE_DIR svm.h PATH_SUFFIXES libsvm REQUIRED)
find_library(LIBSVM_LIBRARY svm REQUIRED)
find_path(LIBLINEAR_INCLUDE_DIR linear.h PATH_SUFFIXES liblinear)
find_library(LIBLINEAR_LIBRARY linear)

# The page's style and scripts go into its HTML, and that into a string in the program.
foreach(part page.css map.js panel.js page.html)
  string(MAKE_C_IDENTIFIER ${part} variable)
  file(READ page/${part} text)
  string(CONFIGURE "${text}" ${variable} @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${part})
endforeach()
configure_file(page/page_template.hpp.in page_template.hpp @ONLY)

add_library(amil_analysis STATIC
  evaluation.cpp
  k_means.cpp
  layout.cpp
  liblinear_classifier.cpp
  libsvm_classifier.cpp
  links.cpp
  matching.cpp
  metrics.cpp
  neighbours.cpp
  page.cpp
  planted_graph.cpp
  points.cpp
  repulsion.cpp
  svg.cpp
  tsne.cpp)
target_include_directories(amil_analysis PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(amil_analysis SYSTEM PRIVATE ${LIBSVM_INCLUDE_DIR})
target_link_libraries(amil_analysis
  PUBLIC amil_ops
  PRIVATE amil_files Boost::headers fmt::fmt hwy::hwy nlohmann_json::nlohmann_json
          ${LIBSVM_LIBRARY})
set_source_files_properties(repulsion.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# conda-forge does not package LIBLINEAR.
if(LIBLINEAR_INCLUDE_DIR AND LIBLINEAR_LIBRARY)
  target_compile_definitions(amil_analysis PUBLIC AMIL_HAVE_LIBLINEAR)
  target_include_directories(amil_analysis SYSTEM PRIVATE ${LIBLINEAR_INCLUDE_DIR})
  target_link_libraries(amil_analysis PRIVATE ${LIBLINEAR_LIBRARY})
else()
  message(STATUS "LIBLINEAR was not found: `amil evaluate` will classify with LIBSVM alone")
endif()
