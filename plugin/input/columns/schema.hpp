// How the columns of tables became attributes. A model keeps it, so that new rows are read alike.
#pragma once

#include <amil/c/attributes.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace amil::input {

// A category, a text or tags: an attribute for each value, word or tag.
constexpr bool has_terms(amil_kind kind) {
  return kind == AMIL_CATEGORY || kind == AMIL_TEXT || kind == AMIL_TAGS;
}

const char* name_of(amil_kind kind);

struct column_code {
  bool used() const { return role == AMIL_USE; }
  std::size_t width() const { return has_terms(kind) ? terms.size() : fills.size(); }
  // Its attribute is float(value - offset).
  double offset(std::size_t element) const { return offsets.empty() ? 0 : offsets[element]; }
  void leave_out(std::string why);

  std::string name;
  std::string type{};
  amil_role role = AMIL_USE;
  amil_kind kind = AMIL_AUTOMATIC;
  std::string reason{};
  std::uint64_t missing = 0;  // Cells.
  std::uint64_t first = 0;    // Its first attribute.

  std::vector<std::string> terms{};
  char tag_separator = 0;  // Besides '|'.
  // In scripts without spaces. Older models took a whole run for a word.
  bool letter_pairs = false;

  std::vector<double> fills{};  // For a missing cell, or its elements. NaN refuses one.
  std::vector<double> offsets{};
  std::string unit{};     // Such as "$" or "kg", which was dropped.
  char multiples_of = 0;  // If set, "2.4M" is 2,400,000. Otherwise M is the column's unit.
  char decimal_mark = 0;
  char date_order = 0;
};

enum class schema_origin : std::uint8_t {
  fitted,     // to the tables that it describes
  inherited,  // from an earlier model
  format_1,   // likewise, and with that format's rules for words and missing cells
};

class schema {
 public:
  // The columns stand in their tables' order, which need not be that of their attributes.
  schema(std::vector<column_code> columns, schema_origin origin);
  schema(const schema&) = delete;
  schema& operator=(const schema&) = delete;

  const std::vector<column_code>& columns() const { return columns_; }
  // The used ones, in the order of their attributes.
  const std::vector<const column_code*>& used() const { return used_; }
  const column_code& column_of(std::size_t attribute) const;
  std::size_t width() const;
  schema_origin origin() const { return origin_; }
  // Null past the last column.
  const amil_column_info* info(std::size_t index) const;
  // Whether both make the same attributes of any table.
  bool encodes_like(const schema& other) const;

 private:
  std::vector<column_code> columns_;
  schema_origin origin_;
  std::vector<const column_code*> used_;
  std::vector<amil_column_info> infos_;
};

}  // namespace amil::input
