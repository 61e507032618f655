find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)

amil_add_suite(files
  SOURCES columns.cpp edge_lists.cpp labels.cpp layouts.cpp matrices.cpp outputs.cpp graphml.cpp properties.cpp
          ranks.cpp vertex_types.cpp
  LIBRARIES amil::amil amil_files PkgConfig::LIBZIP ZLIB::ZLIB
  LABELS small)

get_property(has_parquet TARGET amil_files PROPERTY AMIL_HAS_PARQUET)
if(has_parquet)
  find_package(Parquet CONFIG REQUIRED QUIET)
  target_sources(test_files PRIVATE parquet.cpp)
  target_link_libraries(test_files PRIVATE Parquet::parquet_shared)
else()
  target_sources(test_files PRIVATE parquet_absent.cpp)
endif()
