#include "adapters/files/graph/pairs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "adapters/files/collective.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

static_assert(std::endian::native == std::endian::little);

// Takes a canonical integer of up to nine digits. Eight are converted at once, so that numbers of
// mixed lengths cause no mispredicted branches.
[[gnu::always_inline]] inline bool take_integer(const char*& text, std::uint32_t& number) {
  std::uint64_t word = 0;
  std::memcpy(&word, text, sizeof word);
  word ^= 0x3030303030303030;
  const std::uint64_t other_bytes = (word | (word + 0x7676767676767676)) & 0x8080808080808080;
  const int digits = std::countr_zero(other_bytes) / 8;
  if ((digits == 0) | ((*text == '0') & (digits > 1))) return false;
  word <<= 64 - 8 * digits;
  word = (word * 2561 >> 8) & 0x00FF00FF00FF00FF;
  word = (word * 6553601 >> 16) & 0x0000FFFF0000FFFF;
  number = word * 42949672960001 >> 32;
  text += digits;
  if (digits == 8 && is_digit(*text)) number = 10 * number + (*text++ - '0');
  return true;
}

// The usual case, "number number [value] [more]" on every line, without splitting it into cells.
// Anything else returns false, and the piece is read again in the general way.
bool read_plain_pairs(const table& rows, std::size_t piece, const pair_columns& columns,
                      arc_list& arcs) {
  if (columns.source != 0 || columns.target != 1 || columns.weight.value_or(2) != 2 ||
      columns.decimal_mark != '.') {
    return false;
  }
  const auto text = rows.plain_text(piece);
  if (!text) return false;
  const char separator = rows.outline().separator;
  const char other = separator == ' ' ? '\t' : separator;
  const auto separates = [=](char c) { return c == separator || c == other; };
  const bool weighted = columns.weight.has_value();
  const std::size_t unread = rows.width() - (weighted ? 3 : 2);
  const float least = columns.matrix_values ? std::numeric_limits<float>::lowest() : 0;
  const char* at = text->data();
  const char* const end = at + text->size();
  for (std::uint64_t row = rows.start_of(piece), last = rows.start_of(piece + 1); row < last;
       ++row) {
    if (at == end || !take_integer(at, arcs.sources[row]) || !separates(*at++) ||
        !take_integer(at, arcs.targets[row])) {
      return false;
    }
    if (weighted) {
      float& weight = arcs.weights[row];
      if (!separates(*at++) || (at = scan_float(at, end, weight)) == nullptr) return false;
      if (!std::isfinite(weight) || weight < least) return false;
    }
    for (std::size_t cell = 0; cell < unread && separates(*at); ++cell) {
      for (++at; !separates(*at) && *at != '\n';) ++at;
    }
    at += *at == '\r';
    if (*at++ != '\n') return false;
  }
  return true;
}

// False if a stored number is not what `convert` accepts. The cells' text will then explain it.
template <class Value, class Convert>
bool copy_stored(const table& rows, std::size_t piece, std::size_t column, ops::buffer<Value>& out,
                 const Convert& convert) {
  if (!rows.stores_numbers(column)) return false;
  std::vector<double> stored(rows.start_of(piece + 1) - rows.start_of(piece));
  rows.copy_numbers(piece, column, stored.data());
  Value* next = out.data() + rows.start_of(piece);
  return std::ranges::all_of(stored, [&](double number) { return convert(number, *next++); });
}

bool copy_stored_weights(const table& rows, std::size_t piece, const pair_columns& columns,
                         arc_list& arcs) {
  return !columns.weight ||
         copy_stored(rows, piece, *columns.weight, arcs.weights, [](double number, float& weight) {
           weight = std::isnan(number) ? 1 : static_cast<float>(number);
           return std::isfinite(weight) && weight >= 0;
         });
}

bool copy_stored_pairs(const table& rows, std::size_t piece, const pair_columns& columns,
                       arc_list& arcs) {
  const auto as_vertex = [](double number, std::uint32_t& vertex) {
    vertex = number >= 0 && number <= AMIL_MAX_VERTICES ? static_cast<std::uint32_t>(number) : 0;
    return vertex == number;
  };
  return copy_stored(rows, piece, columns.source, arcs.sources, as_vertex) &&
         copy_stored(rows, piece, columns.target, arcs.targets, as_vertex) &&
         copy_stored_weights(rows, piece, columns, arcs);
}

// NetworkX writes "a b {'weight': 2.5}".
std::string_view weight_in_dictionary(std::string_view cell) {
  constexpr std::string_view key = "'weight':";
  const std::size_t found = cell.find(key);
  if (found == std::string_view::npos) return {};
  cell.remove_prefix(found + key.size());
  cell = cell.substr(0, cell.find_first_of(",})"));
  return trimmed(cell.substr(cell.find('(') + 1));  // np.float64(2.5)
}

}  // namespace

std::optional<std::uint32_t> whole_number(std::string_view cell, number_role role) {
  if (const auto number = canonical_integer(cell)) {
    return *number <= AMIL_MAX_VERTICES ? std::optional<std::uint32_t>(*number) : std::nullopt;
  }
  const auto real = role == number_role::row ? plain_double(cell) : std::nullopt;
  if (real && *real >= 0 && *real <= AMIL_MAX_VERTICES && *real == std::floor(*real)) {
    return static_cast<std::uint32_t>(*real);
  }
  return std::nullopt;
}

float weight_of(const table& rows, const table_row& row, const pair_columns& columns) {
  std::string_view cell = row.cells[columns.weight.value()];
  if (cell.starts_with('{')) cell = weight_in_dictionary(cell);
  auto value = columns.decimal_mark == '.' ? plain_float(cell) : std::nullopt;
  if (!value) value = written_float(cell, columns.decimal_mark);
  if (value && std::isfinite(*value) && (*value >= 0 || columns.matrix_values)) return *value;
  if (columns.matrix_values) {
    rows.fail(row.place, fmt::format("the value {} is not a finite 32-bit number.", shown(cell)));
  }
  if (is_missing(cell)) return 1;
  rows.fail(row.place,
            fmt::format("the weight {} is not a finite number of at least 0. Correct it, choose "
                        "another --weight-column, or pass --weight-column none.",
                        shown(cell)));
}

void read_ends(const table& rows, std::size_t piece, const pair_columns& columns, text_list& ends,
               arc_list& arcs) {
  std::vector<std::size_t> wanted{columns.source, columns.target};
  const bool has_weights = copy_stored_weights(rows, piece, columns, arcs);
  if (!has_weights) wanted.push_back(columns.weight.value());
  ends.offsets.reserve(2 * (rows.start_of(piece + 1) - rows.start_of(piece)) + 1);
  rows.scan_columns(piece, wanted, [&](const table_row& row) {
    ends.push_back(row.cells[columns.source]);
    ends.push_back(row.cells[columns.target]);
    if (!has_weights) arcs.weights[row.index] = weight_of(rows, row, columns);
  });
}

std::optional<arc_list> read_pairs(const table& rows, const pair_columns& columns,
                                   number_role role) {
  arc_list arcs;
  arcs.weighted = columns.weight.has_value();
  arcs.resize(rows.rows());
  std::atomic<bool> other_cell = false;
  for_each_piece(rows.ranks(), rows.pieces(), [&](std::size_t piece) {
    if (other_cell || copy_stored_pairs(rows, piece, columns, arcs) ||
        read_plain_pairs(rows, piece, columns, arcs))
      return;
    rows.scan(piece, [&](const table_row& row) {
      const auto source = whole_number(row.cells[columns.source], role);
      const auto target = whole_number(row.cells[columns.target], role);
      if (!source || !target) {
        other_cell.store(true, std::memory_order_relaxed);
        return;
      }
      arcs.sources[row.index] = *source;
      arcs.targets[row.index] = *target;
      if (arcs.weighted) arcs.weights[row.index] = weight_of(rows, row, columns);
    });
  });
  if (rows.ranks().any(other_cell)) return std::nullopt;
  return arcs;
}

void fail_at_stray(const table& rows, const pair_columns& columns, const number_range& sources,
                   const number_range& targets,
                   const std::function<std::string(std::string_view)>& explain) {
  rows.scan_all([&](const table_row& row) {
    for (const auto& [column, range] :
         {std::pair(columns.source, sources), std::pair(columns.target, targets)}) {
      const auto number = whole_number(row.cells[column], number_role::row);
      if (!number || !range.has(*number)) rows.fail(row.place, explain(row.cells[column]));
    }
  });
  rows.file().fail("it changed while it was being read.");
}

}  // namespace amil::files
