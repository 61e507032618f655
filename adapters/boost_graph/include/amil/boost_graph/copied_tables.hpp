// Property values, copied into the layout of the C interface's tables.
#pragma once

#include <amil/boost_graph/vertex_rows.hpp>
#include <amil/buffer.hpp>
#include <amil/numbering.hpp>
#include <amil/tables.hpp>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace amil::detail {

// One of its arrays is filled, a cell after the other.
struct copied_column {
  void add_text(std::string_view cell) {
    ends.push_back(static_cast<std::int64_t>(text.append(cell).size()));
  }

  std::string name;
  amil_column view = sized<amil_column>();
  std::string text;
  std::vector<std::int64_t> ends{0};
  buffer<double> doubles;
  buffer<float> floats;
};

class copied_table {
 public:
  // `vertex_rows` has the graph's row for each of the table's.
  copied_table(std::string type, std::vector<std::size_t> vertex_rows, vertex_namer name)
      : type_(std::move(type)), rows_(std::move(vertex_rows)), name_(std::move(name)) {}

  const std::string& type() const { return type_; }
  const std::vector<std::size_t>& rows() const { return rows_; }
  const vertex_namer& namer() const { return name_; }

  copied_column& add_column(const std::string& name, amil_kind kind, amil_storage storage) {
    copied_column& column = columns_.emplace_back();
    column.name = name;
    column.view.kind = kind;
    column.view.storage = storage;
    return column;
  }

  // Uses each column even if it looks like an id or a label.
  void insist_on_all() {
    for (const copied_column& each : columns_) {
      choices_.push_back({each.name.c_str(), AMIL_USE, AMIL_AUTOMATIC});
    }
  }

  // Valid while this object stays where it is.
  const amil_table* view(bool names_vertices) {
    pointers_.clear();
    for (copied_column& each : columns_) {
      amil_column& column = each.view;
      column.name = each.name.c_str();
      column.rows = rows_.size();
      if (column.storage == AMIL_FLOAT64) column.values = each.doubles.data();
      if (column.storage == AMIL_FLOAT32) column.values = each.floats.data();
      if (column.storage == AMIL_UTF8) column.values = each.text.data();
      column.offsets64 = each.ends.data();
      pointers_.push_back(&column);
    }
    view_.rows = rows_.size();
    view_.column_count = pointers_.size();
    view_.columns = pointers_.data();
    view_.type = type_.empty() ? nullptr : type_.c_str();
    view_.choices = choices_.data();
    view_.choice_count = choices_.size();
    view_.locate = names_vertices ? locate : nullptr;
    view_.context = this;
    return &view_;
  }

 private:
  static void locate(void* context, std::uint64_t row, amil_error* place) {
    const auto& self = *static_cast<const copied_table*>(context);
    ("At " + self.name_(self.rows_[row])).copy(place->message, sizeof place->message - 1);
  }

  std::string type_;
  std::vector<std::size_t> rows_;
  vertex_namer name_;
  std::deque<copied_column> columns_;
  std::vector<const amil_column*> pointers_;
  std::vector<amil_choice> choices_;
  amil_table view_ = sized<amil_table>();
};

// A table for each type of vertex that has columns.
class copied_tables {
 public:
  copied_tables(std::size_t vertices, vertex_namer name, std::optional<vertex_names> types)
      : vertices_(vertices), name_(std::move(name)), types_(std::move(types)) {}

  // "" stands for all vertices.
  copied_table& of_type(const std::string& type) {
    for (copied_table& table : tables_) {
      if (table.type() == type) return table;
    }
    if (!type.empty() && !types_) {
      throw error(AMIL_INVALID_INPUT, "The columns of '" + type + "' need props.types(map).");
    }
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < vertices_; ++row) {
      const char* own = type.empty() ? nullptr : types_->type(row);
      if (type.empty() || (own != nullptr && type == own)) rows.push_back(row);
    }
    return tables_.emplace_back(type, std::move(rows), name_);
  }

  std::vector<const amil_table*> views() {
    std::vector<const amil_table*> all;
    for (copied_table& table : tables_) all.push_back(table.view(!shared_by_ranks));
    return all;
  }

  // Then a bad row may be another rank's, so the library numbers it instead.
  bool shared_by_ranks = false;

 private:
  std::size_t vertices_;
  vertex_namer name_;
  std::optional<vertex_names> types_;
  std::deque<copied_table> tables_;
};

}  // namespace amil::detail
