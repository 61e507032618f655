add_library(amil_headers INTERFACE)
target_include_directories(amil_headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(amil_headers INTERFACE cxx_std_17)

find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

# The model and its training, which the tests also reach directly.
add_library(amil_core STATIC
  model/decoder.cpp
  model/discriminator.cpp
  model/encoder.cpp
  model/game.cpp
  model/generator.cpp
  model/modes.cpp
  model/perceptron.cpp
  training/attribute_table.cpp
  training/components.cpp
  training/cost.cpp
  training/full_batch.cpp
  training/input_checks.cpp
  training/model_file.cpp
  training/options.cpp
  training/row_weigher.cpp
  training/run.cpp
  training/safetensors.cpp
  training/sample.cpp
  training/sampled_batch.cpp
  training/spectral_inputs.cpp
  training/state.cpp
  training/structure.cpp
  training/trainer.cpp
  training/trust.cpp)
target_link_libraries(amil_core PUBLIC amil_ops fmt::fmt PRIVATE nlohmann_json::nlohmann_json)

add_library(amil SHARED abi/api.cpp)
add_library(amil::amil ALIAS amil)
target_link_libraries(amil PUBLIC amil_headers PRIVATE amil_core)
target_compile_definitions(amil PRIVATE AMIL_RELEASE="${PROJECT_VERSION}")
# TBB's workers outlive a call, and would crash in code that dlclose had unmapped.
target_link_options(amil PRIVATE LINKER:-z,nodelete
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/abi/exports.map)
