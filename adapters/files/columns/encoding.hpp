// How a table's columns became attributes. A model keeps it, so that new rows are treated alike.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace amil::files {

enum class column_kind : std::uint8_t { number, category, text };

std::string_view name_of(column_kind kind);

struct column_code {
  std::string name;
  column_kind kind = column_kind::number;
  float mean = 0;                    // stands in for a missing number
  std::vector<std::string> terms{};  // categories or words, an attribute each

  std::size_t width() const { return kind == column_kind::number ? 1 : terms.size(); }
};

struct table_encoding {
  std::vector<column_code> columns;
  bool sparse = false;
  std::string id_column;  // as the user chose them
  std::string label_column;
};

struct input_encoding {
  std::optional<table_encoding> table;
  std::string weight_column;  // as the user chose it
};

std::string encoding_to_json(const input_encoding& encoding);
// Text that another host stored with a model gives an empty encoding.
input_encoding encoding_from_json(const std::string& text);

}  // namespace amil::files
