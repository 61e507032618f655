// Linked vertices are more alike than others, or less. That shows when the edges meet the right
// rows of the attributes, and not when they are shifted by any other number of rows.
#include <cmath>
#include <numeric>

#include "ops/runtime/hash.hpp"
#include "plugin/abi/structs.hpp"
#include "plugin/input/attribute_table.hpp"
#include "plugin/input/ids/id_space.hpp"

namespace amil::input {
namespace {

constexpr std::size_t sampled_edges = 2048;
constexpr std::size_t sketch_width = 64;
// The wrong shifts on either side of 0 and 1, which show what chance and the order of the rows do.
constexpr std::size_t controls_a_side = 8;
constexpr std::size_t shifts = 2 + 2 * controls_a_side;
// In standard deviations of the controls. Chance reaches it once in two thousand.
constexpr double least_evidence = 4.5;

// Both ends of evenly spaced edges, the same on every rank.
ops::buffer<std::uint32_t> sampled_ends(const end_column& sources, const end_column& targets) {
  const host_list& edges = sources.edges();
  const std::uint64_t step = ops::ceil_div(edges.total_rows, sampled_edges);
  ops::buffer<std::uint32_t> ends;
  for (std::size_t row = (step - edges.rows_before % step) % step; row < edges.rows; row += step) {
    if (sources.values()[row] == targets.values()[row]) continue;
    ends.insert(ends.end(), {sources.values()[row], targets.values()[row]});
  }
  return gather_items(edges.ranks, ends);
}

// A count sketch of the row's direction.
void sketch_row(const attribute_table& x, std::size_t row, std::span<float> out) {
  const auto add = [&](std::uint64_t column, float value) {
    const std::uint64_t hash = x.columns() <= sketch_width ? column : ops::row_salt(column) >> 1;
    out[hash % sketch_width] += (hash & sketch_width) != 0 ? -value : value;
  };
  if (x.is_sparse()) {
    const ops::csr& rows = x.sparse();
    for (auto i = rows.offsets[row]; i < rows.offsets[row + 1]; ++i) {
      add(rows.indices[i], rows.value(i));
    }
  } else {
    ops::matrix values(1, x.columns());
    x.read(row, values);
    for (std::size_t column = 0; column < x.columns(); ++column) add(column, values(0, column));
  }
  const float length = std::sqrt(std::inner_product(out.begin(), out.end(), out.begin(), 0.0F));
  for (float& value : out) value = length > 0 && std::isfinite(length) ? value / length : 0;
}

// For each shift, the sum of the cosines of the sampled edges.
std::vector<double> likeness_by_shift(const attribute_table& x, const ops::partition& rows,
                                      std::span<const std::uint32_t> ends) {
  constexpr std::size_t each = shifts * sketch_width;
  std::vector<float> sketches(ends.size() * each);
  ops::parallel_for(ends.size(), [&](std::size_t end) {
    for (std::size_t shift = 0; shift < shifts; ++shift) {
      const std::size_t row =
          (ends[end] + shifts * rows.total() + controls_a_side - shift) % rows.total();
      if (!rows.owns(row)) continue;
      sketch_row(x, row - rows.first(),
                 {&sketches[end * each + shift * sketch_width], sketch_width});
    }
  });
  rows.ranks().sum(sketches);
  std::vector<double> likeness(shifts);
  for (std::size_t end = 0; end < ends.size(); end += 2) {
    for (std::size_t i = 0; i < each; ++i) {
      likeness[i / sketch_width] += sketches[end * each + i] * sketches[(end + 1) * each + i];
    }
  }
  return likeness;
}

}  // namespace

std::optional<std::uint32_t> index_base_by_attributes(const id_space& space) {
  const vertex_list& table = *space.tables.front();
  const bool within_type =
      space.ends.size() >= 2 && &space.ends[0]->edges() == &space.ends[1]->edges();
  if (table.given.attributes == nullptr || !within_type || table.total_rows < 2 * shifts ||
      space.ends[0]->edges().total_rows == 0) {
    return std::nullopt;
  }
  const ops::partition rows(space.ranks, table.rows);
  const amil_attributes given = abi::read_struct(table.given.attributes, "attributes");
  const attribute_table x(&given, rows);
  std::vector<double> controls =
      likeness_by_shift(x, rows, sampled_ends(*space.ends[0], *space.ends[1]));
  const auto bases = controls.begin() + controls_a_side;
  const double from_zero = bases[0];
  const double from_one = bases[1];
  controls.erase(bases, bases + 2);

  const auto count = static_cast<double>(controls.size());
  const double mean = std::accumulate(controls.begin(), controls.end(), 0.0) / count;
  double squares = 0;
  for (const double control : controls) squares += (control - mean) * (control - mean);
  const double for_zero = std::abs(from_zero - mean);
  const double for_one = std::abs(from_one - mean);
  const auto [weaker, stronger] = std::minmax(for_zero, for_one);
  if (stronger <= std::max(least_evidence * std::sqrt(squares / (count - 1)), 2 * weaker))
    return {};
  return for_one > for_zero ? 1 : 0;
}

}  // namespace amil::input
