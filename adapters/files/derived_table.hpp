// A table whose rows are made from another's, as a matrix's row makes many edges.
#pragma once

#include <functional>
#include <memory>

#include "adapters/files/table.hpp"

namespace amil::files {

class derived_table final : public table {
 public:
  using row_sink = std::function<void(std::span<const std::string_view>)>;
  // Hands the sink the rows that one row of the base makes. Called from any thread.
  using rule = std::function<void(const table_row&, const row_sink&)>;
  enum class growth : std::uint8_t { one_for_one, any };

  derived_table(std::shared_ptr<const table> base, table_outline outline, rule derive, growth rows);

  void scan(std::size_t piece, const row_visitor& visit) const override;

 private:
  std::shared_ptr<const table> base_;
  rule derive_;
};

}  // namespace amil::files
