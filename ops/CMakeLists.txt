find_package(dnnl CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

add_library(amil_ops STATIC
  dense/adam.cpp
  dense/affine_map.cpp
  dense/column_summary.cpp
  dense/dense.cpp
  dense/exponentials.cpp
  dense/factorise.cpp
  dense/moments.cpp
  dense/nearest.cpp
  dense/principal_axes.cpp
  dense/row_store.cpp
  dense/rows.cpp
  graph/graph.cpp
  graph/halo.cpp
  graph/topology_loss.cpp
  graph/propagation.cpp
  points/cell_index.cpp
  points/k_means.cpp
  points/neighbours.cpp
  points/points.cpp
  ranks/delivery.cpp
  ranks/number_range.cpp
  ranks/ranks.cpp
  ranks/shares.cpp
  ranks/texts.cpp
  runtime/affinity.cpp
  runtime/buffer.cpp
  runtime/limits.cpp
  runtime/parallel.cpp
  runtime/random.cpp
  runtime/team.cpp
  simd/kernels.cpp
  sparse/csr.cpp
  sparse/sparse.cpp
  text/dates.cpp
  text/id_candidate.cpp
  text/numbers.cpp
  text/text_index.cpp
  text/text_list.cpp
  text/unicode.cpp
)
target_include_directories(amil_ops PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(amil_ops SYSTEM PUBLIC ${XXHASH_INCLUDE_DIR}
                           PRIVATE ${FAST_FLOAT_INCLUDE_DIR} ${UTF8PROC_INCLUDE_DIR})
# gomp by name: it has to be the OpenMP runtime of oneDNN, whichever compiler builds this.
target_link_libraries(amil_ops PUBLIC TBB::tbb ${XXHASH_LIBRARY}
                      PRIVATE DNNL::dnnl gomp hwy::hwy Eigen3::Eigen fmt::fmt ${UTF8PROC_LIBRARY})

# AVX-512, AVX2 and a portable baseline on x86; NEON on Arm, as the kernels keep arrays of vectors.
set_source_files_properties(simd/kernels.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|HWY_NEON|HWY_EMU128|HWY_SCALAR)")

# Part of it runs before a sanitizer's runtime is ready.
set_source_files_properties(runtime/affinity.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-sanitize=all)
