#include "plugin/abi/columns.hpp"

#include <optional>

#include "plugin/abi/boundary.hpp"
#include "plugin/abi/threads.hpp"
#include "plugin/input/columns/attributes_of.hpp"
#include "plugin/input/columns/encoded.hpp"
#include "plugin/training/state.hpp"

namespace amil::abi {

amil_status encode(const amil_task* task, amil_encoded** encoded, amil_error* error) {
  return create(encoded, error, [&] {
    const amil_task given = read_struct(task, "task");
    required(given.graph, "task->graph");
    std::optional<amil_encoded> made;
    on_threads(given.options, [&] { made = input::encode_tables(given); });
    return std::move(*made);
  });
}

void encoded_destroy(amil_encoded* encoded) { delete encoded; }

amil_status encoded_attributes(const amil_encoded* encoded, amil_attributes* attributes,
                               amil_error* error) {
  return guarded(
      error, [&] { write_struct(required(encoded, "encoded").view(), attributes, "attributes"); });
}

const amil_column_info* encoded_column(const amil_encoded* encoded, size_t index) {
  return encoded != nullptr ? encoded->schema->info(index) : nullptr;
}

const amil_column_info* model_column(const amil_model* model, size_t index) {
  return model != nullptr && model->schema ? model->schema->info(index) : nullptr;
}

}  // namespace amil::abi
