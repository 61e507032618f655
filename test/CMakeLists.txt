find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS unit_test_framework)

add_library(amil_test_support STATIC support/main.cpp)
target_include_directories(amil_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(amil_test_support PUBLIC Boost::unit_test_framework)
target_compile_definitions(amil_test_support PUBLIC AMIL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_custom_target(small_tests)

# One Boost.Test program. The label `small` also runs it under the sanitizers.
function(amil_add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 suite "" "" "SOURCES;LIBRARIES;LABELS")
  add_executable(test_${name} ${suite_SOURCES})
  target_link_libraries(test_${name} PRIVATE amil_test_support ${suite_LIBRARIES})
  # The time goes into the code under test, so optimising the tests only slows the build.
  target_compile_options(test_${name} PRIVATE -O0)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
  add_test(NAME ${name} COMMAND test_${name} --report_level=short)
  set_tests_properties(${name} PROPERTIES LABELS "${suite_LABELS}" TIMEOUT 600)
  if(small IN_LIST suite_LABELS)
    add_dependencies(small_tests test_${name})
  endif()
endfunction()

amil_add_folders(ops plugin boost_graph package)
if(AMIL_BUILD_COMMAND)
  amil_add_folders(files report answers cli mpi python bench)
endif()
amil_add_folders(fuzz)
