# One test for each function of a script. The status 77 skips it.
function(amil_add_script_tests script)
  foreach(name IN LISTS ARGN)
    add_test(NAME ${script}/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${name})
    set_tests_properties(${script}/${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT
      "SOURCE=${PROJECT_SOURCE_DIR};BUILD=${PROJECT_BINARY_DIR};CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")
  endforeach()
endfunction()

amil_add_script_tests(examples readme graphml new_vertices c_host similar_packages)
add_executable(host host.c)
set_target_properties(host PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test UNITY_BUILD OFF)
target_include_directories(host SYSTEM PRIVATE release_0_1)
target_compile_definitions(host PRIVATE _GNU_SOURCE)
target_link_libraries(host PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(host amil)
amil_add_script_tests(hosts struct_sizes forks cgroup_quota openmp_binding openmp_host_stays_bound)

amil_add_script_tests(package one_exported_symbol add_subdirectory)
amil_add_script_tests(release unversioned_link)

option(AMIL_SLOW_TESTS "Add the tests that build the library or the examples again" OFF)
if(AMIL_SLOW_TESTS)
  amil_add_script_tests(package fetch_content)
  amil_add_script_tests(release examples_on_released_headers examples_on_current_headers)
  # It builds the library again, so it should start first.
  set_tests_properties(package/fetch_content PROPERTIES COST 100)
endif()
if(AMIL_INSTALL)
  amil_add_script_tests(package moved_prefix archives)
  # Both rewrite the build's install manifest.
  set_tests_properties(package/moved_prefix package/archives PROPERTIES RESOURCE_LOCK install)
endif()
