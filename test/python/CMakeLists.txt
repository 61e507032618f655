if(NOT TARGET amil_python)
  add_test(NAME python COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: the package was not built")
  set_tests_properties(python PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)
  return()
endif()

# It fails if pytest is missing, and shows as skipped if none of its cases could run.
function(amil_add_pytest name path)
  add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -B -m pytest -q ${PROJECT_SOURCE_DIR}/${path})
  set_tests_properties(${name} PROPERTIES
    TIMEOUT 600
    SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in"
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;AMIL_COMMAND=$<TARGET_FILE:amil_command>")
endfunction()

amil_add_pytest(python test/python)
amil_add_pytest(page_in_browser test/report/test_page.py)
