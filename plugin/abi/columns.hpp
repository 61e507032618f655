// The functions of the C table that encode tables, and tell what became of their columns.
#pragma once

#include <amil/c/task.h>

namespace amil::abi {

amil_status encode(const amil_task* task, amil_encoded** encoded, amil_error* error);
void encoded_destroy(amil_encoded* encoded);
amil_status encoded_attributes(const amil_encoded* encoded, amil_attributes* attributes,
                               amil_error* error);
const amil_column_info* encoded_column(const amil_encoded* encoded, size_t index);
const amil_column_info* model_column(const amil_model* model, size_t index);

}  // namespace amil::abi
