find_package(dnnl CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

add_library(amil_ops STATIC
  adam.cpp
  column_summary.cpp
  csr.cpp
  delivery.cpp
  dense.cpp
  factorise.cpp
  graph.cpp
  halo.cpp
  nearest.cpp
  pair_loss.cpp
  parallel.cpp
  principal_axes.cpp
  propagation.cpp
  random.cpp
  ranks.cpp
  row_store.cpp
  rows.cpp
  simd/kernels.cpp
  sparse.cpp)
target_include_directories(amil_ops PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(amil_ops SYSTEM PUBLIC ${XXHASH_INCLUDE_DIR})
# gomp by name: it has to be the OpenMP runtime of oneDNN, whichever compiler builds this.
target_link_libraries(amil_ops PUBLIC amil_headers TBB::tbb ${XXHASH_LIBRARY}
                      PRIVATE DNNL::dnnl gomp hwy::hwy Eigen3::Eigen)

# AVX-512, AVX2 and a portable baseline on x86; NEON on Arm, as the kernels keep arrays of vectors.
set_source_files_properties(simd/kernels.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|HWY_NEON|HWY_EMU128|HWY_SCALAR)")
