find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_path(LIBSVM_INCLUDE_DIR svm.h PATH_SUFFIXES libsvm REQUIRED)
find_library(LIBSVM_LIBRARY svm REQUIRED)
find_path(LIBLINEAR_INCLUDE_DIR linear.h PATH_SUFFIXES liblinear)
find_library(LIBLINEAR_LIBRARY linear)

# The page's style and scripts go into its HTML, and that into a string in the program.
foreach(part page.css elements.js map.js gestures.js losses.js panel.js page.html)
  string(MAKE_C_IDENTIFIER ${part} variable)
  file(READ page/${part} text)
  string(CONFIGURE "${text}" ${variable} @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${part})
endforeach()
configure_file(page/page_template.hpp.in page_template.hpp @ONLY)

add_library(amil_report STATIC
  planted_graph.cpp
  map/layout.cpp
  map/page.cpp
  map/repulsion.cpp
  map/svg.cpp
  map/tsne.cpp
  map/vertex_map.cpp
  scores/evaluation.cpp
  scores/liblinear_classifier.cpp
  scores/libsvm_classifier.cpp
  scores/links.cpp
  scores/list_recall.cpp
  scores/matching.cpp
  scores/metrics.cpp
)
target_include_directories(amil_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(amil_report SYSTEM PRIVATE ${LIBSVM_INCLUDE_DIR})
target_link_libraries(amil_report
  PUBLIC amil_headers amil_ops
  PRIVATE amil_files Boost::headers fmt::fmt hwy::hwy nlohmann_json::nlohmann_json
          ${LIBSVM_LIBRARY})
set_source_files_properties(map/repulsion.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# conda-forge does not package LIBLINEAR.
if(LIBLINEAR_INCLUDE_DIR AND LIBLINEAR_LIBRARY)
  target_compile_definitions(amil_report PUBLIC AMIL_HAVE_LIBLINEAR)
  target_include_directories(amil_report SYSTEM PRIVATE ${LIBLINEAR_INCLUDE_DIR})
  target_link_libraries(amil_report PRIVATE ${LIBLINEAR_LIBRARY})
else()
  message(STATUS "LIBLINEAR was not found: `amil evaluate` will classify with LIBSVM alone")
endif()
