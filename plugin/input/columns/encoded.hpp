// Tables as one matrix of attributes: their columns' side by side, with a row for each vertex.
#pragma once

#include <amil/c/attributes.h>

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "ops/sparse/csr.hpp"
#include "plugin/input/attribute_table.hpp"
#include "plugin/input/columns/number_cells.hpp"
#include "plugin/input/columns/schema.hpp"
#include "plugin/input/columns/term_cells.hpp"

// The C interface's handle.
struct amil_encoded {
  amil_attributes view() const;

  std::shared_ptr<const amil::input::schema> schema;
  std::vector<amil::input::column_group> groups{};
  std::size_t rows = 0;
  amil::ops::buffer<std::uint8_t> missing{};
  // One of these three holds the values.
  std::optional<amil::ops::csr> sparse{};
  amil::ops::buffer<float> dense{};
  const float* borrowed = nullptr;
};

namespace amil::input {

// A used column, ready to be read.
struct column_cells {
  const column_code* code;
  const source_table* table;
  const ops::buffer<std::uint32_t>* vertices;  // Of its rows, ascending. Null: row i is vertex i.
  const number_cells* numbers;                 // One of these two.
  const term_cells* terms;
};

// Fills the values of `out`, whose schema and rows are set. The columns are in the schema's order.
void fill_attributes(std::span<const column_cells> columns, std::uint64_t total_vertices,
                     amil_encoded& out);

}  // namespace amil::input
