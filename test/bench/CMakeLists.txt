# `cmake --build build --target benchmarks`. They are not part of the default build or of the tests.
# .ci/lint-cpp compiles them, and .ci/toolchains links them and runs the survey of interfaces.
add_custom_target(benchmarks)

function(amil_add_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 bench "" "" "SOURCES;LIBRARIES")
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${bench_SOURCES})
  target_link_libraries(bench_${name} PRIVATE ${bench_LIBRARIES})
  add_dependencies(benchmarks bench_${name})
endfunction()

find_package(hwy CONFIG REQUIRED)
get_source_file_property(instruction_sets ${PROJECT_SOURCE_DIR}/ops/simd/kernels.cpp
                         TARGET_DIRECTORY amil_ops COMPILE_DEFINITIONS)
set_source_files_properties(peak_flops.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS "${instruction_sets}")

amil_add_benchmark(kernels SOURCES kernels.cpp peak_flops.cpp LIBRARIES amil_core amil_report hwy::hwy)
amil_add_benchmark(interfaces
  SOURCES interfaces/containers.cpp interfaces/features.cpp interfaces/main.cpp
  LIBRARIES amil::amil amil_files amil_report)
amil_add_benchmark(readers SOURCES readers.cpp LIBRARIES amil_files)
