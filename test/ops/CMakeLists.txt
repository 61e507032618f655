find_package(hwy CONFIG REQUIRED)

amil_add_suite(ops
  SOURCES dense_test.cpp graph_test.cpp instruction_set.cpp moments_test.cpp
          principal_axes_test.cpp rows_test.cpp selection_test.cpp signals_test.cpp
          sparse_test.cpp text_test.cpp
  LIBRARIES amil_headers amil_ops hwy::hwy
  LABELS small)

# The same tests on the kernels that older CPUs get.
foreach(instructions avx2 portable)
  add_test(NAME ops_${instructions} COMMAND test_ops --report_level=short -- ${instructions})
endforeach()
