// What the name and the first cells of a column say about whether it holds a table's ids.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace amil::ops {

struct id_candidate {
  // A column that cannot hold ids.
  id_candidate() = default;
  id_candidate(std::string_view column_name, std::span<const std::string> cells);

  // The order among "id", "node" and the like, after Neo4j's ":ID".
  std::size_t name_rank() const;
  bool named_id() const;
  // What pandas and R write before the columns.
  bool is_index() const { return key.empty() || key == "index" || key.starts_with("unnamed"); }
  bool could_be_ids() const { return distinct && !fractions; }

  std::string name;
  std::string key;
  bool distinct = false;
  bool mostly_distinct = false;
  bool counts_rows = false;
  bool numbers = false;
  bool floats = false;
  bool fractions = false;
};

// Nothing where row i seems to be vertex i.
std::optional<std::size_t> likeliest_id_column(std::span<const id_candidate> columns);

}  // namespace amil::ops
