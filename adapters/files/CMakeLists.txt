find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Iconv REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)

add_library(amil_files STATIC
  attribute_rows.cpp
  collective.cpp
  dataset.cpp
  dataset_request.cpp
  derived_table.cpp
  labels.cpp
  table.cpp
  vertex_ids.cpp
  bytes/file_format.cpp
  bytes/input_file.cpp
  bytes/output_file.cpp
  bytes/shared_output.cpp
  bytes/size_guess.cpp
  bytes/text_encoding.cpp
  columns/dataset_columns.cpp
  columns/table_columns.cpp
  columns/vertex_table.cpp
  embedding/escape.cpp
  embedding/ids_file.cpp
  embedding/read_embedding.cpp
  embedding/write_embedding.cpp
  formats/graphml.cpp
  formats/graphml_document.cpp
  formats/graphml_output.cpp
  formats/graphml_vectors.cpp
  formats/linqs_tab.cpp
  formats/matrix_market.cpp
  formats/npy.cpp
  formats/npz.cpp
  formats/word2vec.cpp
  graph/arc_list.cpp
  graph/edge_columns.cpp
  graph/edge_source.cpp
  graph/edge_table.cpp
  graph/match_ids.cpp
  graph/pairs.cpp
  graph/typed_matrices.cpp
  graph/vertex_source.cpp
  layouts/column_profile.cpp
  layouts/edge_ends.cpp
  layouts/edge_header.cpp
  layouts/edge_names.cpp
  layouts/edge_weights.cpp
  layouts/false_edges.cpp
  layouts/other_layouts.cpp
  layouts/text_matrix.cpp
  parquet/fields.cpp
  text/layout.cpp
  text/preamble.cpp
  text/records.cpp
  text/text_table.cpp
)
target_include_directories(amil_files SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE_DIR})
target_link_libraries(amil_files PUBLIC amil::amil amil_ops amil_whole_file PRIVATE
  Boost::headers fmt::fmt Iconv::Iconv nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::LIBZIP ZLIB::ZLIB)

# Debian 12 has no Arrow. -DCMAKE_DISABLE_FIND_PACKAGE_Parquet=ON leaves it out elsewhere too.
find_package(Parquet CONFIG QUIET)
if(Parquet_FOUND AND Parquet_VERSION VERSION_GREATER_EQUAL 21)
  target_sources(amil_files PRIVATE
    parquet/arrow_cells.cpp parquet/read_parquet.cpp parquet/row_groups.cpp parquet/write_parquet.cpp)
  target_link_libraries(amil_files PRIVATE Parquet::parquet_shared)
  set_property(TARGET amil_files PROPERTY AMIL_HAS_PARQUET ON)
else()
  target_sources(amil_files PRIVATE parquet/without_arrow.cpp)
endif()
