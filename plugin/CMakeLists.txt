add_library(amil_headers INTERFACE)
target_include_directories(amil_headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(amil_headers INTERFACE cxx_std_17)

find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

# The command writes its outputs as the library writes a model.
add_library(amil_whole_file STATIC storage/whole_file.cpp)
target_include_directories(amil_whole_file PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(amil_whole_file PRIVATE fmt::fmt)

# The model and its training, which the tests also reach directly.
add_library(amil_core STATIC
  answers/cluster/cluster.cpp
  answers/cluster/cluster_count.cpp
  answers/cluster/traits.cpp
  answers/predict/classes.cpp
  answers/predict/committee.cpp
  answers/predict/evidence.cpp
  answers/predict/folds.cpp
  answers/predict/lesson.cpp
  answers/predict/predict.cpp
  answers/predict/ridge.cpp
  answers/predict/stacking.cpp
  answers/recommend/candidates.cpp
  answers/recommend/evidence.cpp
  answers/recommend/fit_ranker.cpp
  answers/recommend/halving_tree.cpp
  answers/recommend/hidden_edges.cpp
  answers/recommend/learn_ranker.cpp
  answers/recommend/lookalikes.cpp
  answers/recommend/low_rank.cpp
  answers/recommend/ranked_graph.cpp
  answers/recommend/ranker.cpp
  answers/recommend/recommend.cpp
  answers/recommend/signals.cpp
  answers/recommend/type_links.cpp
  answers/recommend/walks.cpp
  answers/similar.cpp
  answers/subject.cpp
  input/attribute_table.cpp
  input/columns/amounts.cpp
  input/columns/attributes_of.cpp
  input/columns/cell_parts.cpp
  input/columns/column_view.cpp
  input/columns/encoded.cpp
  input/columns/encoder.cpp
  input/columns/kinds.cpp
  input/columns/number_cells.cpp
  input/columns/roles.cpp
  input/columns/schema.cpp
  input/columns/source_table.cpp
  input/columns/term_cells.cpp
  input/columns/written_numbers.cpp
  input/ids/edge_list.cpp
  input/ids/end_column.cpp
  input/ids/host_list.cpp
  input/ids/index_base.cpp
  input/ids/matching_column.cpp
  input/ids/null_ends.cpp
  input/ids/number_set.cpp
  input/ids/numbering.cpp
  input/ids/row_numbers.cpp
  input/ids/shared_ids.cpp
  input/ids/spelling.cpp
  input/ids/text_ids.cpp
  input/ids/two_sides.cpp
  input/input_checks.cpp
  input/vertex_names.cpp
  model/decoder.cpp
  model/discriminator.cpp
  model/encoder.cpp
  model/game.cpp
  model/generator.cpp
  model/modes.cpp
  model/perceptron.cpp
  storage/format_1.cpp
  storage/model_file.cpp
  storage/safetensors.cpp
  storage/schema_json.cpp
  training/collapse.cpp
  training/cost.cpp
  training/full_batch.cpp
  training/options.cpp
  training/run.cpp
  training/sampled_batch.cpp
  training/state.cpp
  training/trainer.cpp
  views/agreement.cpp
  views/axes.cpp
  views/column_scales.cpp
  views/components.cpp
  views/encoder_inputs.cpp
  views/known_vertices.cpp
  views/row_weigher.cpp
  views/sample.cpp
  views/spectrum.cpp
  views/structure.cpp
)
target_link_libraries(amil_core PUBLIC amil_headers amil_ops amil_whole_file fmt::fmt PRIVATE nlohmann_json::nlohmann_json)

add_library(amil SHARED abi/answers.cpp abi/api.cpp abi/columns.cpp abi/graph.cpp abi/recommend.cpp)
add_library(amil::amil ALIAS amil)
target_link_libraries(amil PUBLIC amil_headers PRIVATE amil_core)
target_compile_definitions(amil PRIVATE AMIL_RELEASE="${PROJECT_VERSION}")
# The SONAME follows AMIL_API_VERSION, not the release: the table and its structs only grow.
set_target_properties(amil PROPERTIES SOVERSION 1)
# TBB keeps state for each thread that has used it, which must not outlive the code.
target_link_options(amil PRIVATE LINKER:-z,nodelete
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/abi/exports.map)
