#include "adapters/files/derived_table.hpp"

#include "adapters/files/collective.hpp"

namespace amil::files {

derived_table::derived_table(std::shared_ptr<const table> base, table_outline outline, rule derive,
                             growth rows)
    : table(base->file(), std::move(outline)), base_(std::move(base)), derive_(std::move(derive)) {
  std::vector<std::uint64_t> counts(base_->pieces());
  for_each_piece(ranks(), counts.size(), [&](std::size_t piece) {
    if (rows == growth::one_for_one) {
      counts[piece] = base_->start_of(piece + 1) - base_->start_of(piece);
      return;
    }
    std::uint64_t count = 0;
    const row_sink sink = [&](auto) { ++count; };
    base_->scan(piece, [&](const table_row& row) { derive_(row, sink); });
    counts[piece] = count;
  });
  set_pieces(counts);
}

void derived_table::scan(std::size_t piece, const row_visitor& visit) const {
  std::uint64_t index = start_of(piece);
  std::uint64_t place = 0;
  const row_sink sink = [&](std::span<const std::string_view> cells) {
    if (index < start_of(piece + 1)) visit({cells, index, place});
    ++index;
  };
  base_->scan(piece, [&](const table_row& row) {
    place = row.place;
    derive_(row, sink);
  });
  if (index != start_of(piece + 1)) file().fail("it changed while it was being read.");
}

}  // namespace amil::files
