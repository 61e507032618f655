// Turns a host's tables into attributes, by a schema that is fitted to them or is a model's.
#pragma once

#include <span>

#include "plugin/input/columns/encoded.hpp"
#include "plugin/input/vertex_names.hpp"

namespace amil::input {

struct encoder_input {
  std::span<const amil_table* const> tables;
  const ops::partition& vertices;
  const vertex_names& names;
};

// The attributes stand in the order of the columns' names, so that a table's own does not matter.
amil_encoded fit_and_encode(const encoder_input& given);
// Estimates nothing anew. An unknown category, word or tag sets no attribute.
amil_encoded encode_like(const schema& model, const encoder_input& given);
// For a model that was trained on a bare matrix: the numbers as they are, in the table's order.
amil_encoded encode_as_matrix(const encoder_input& given);

}  // namespace amil::input
