#include "plugin/input/ids/edge_list.hpp"

#include <cmath>
#include <limits>

#include "ops/text/unicode.hpp"
#include "plugin/abi/structs.hpp"

namespace amil::input {
namespace {

bool is_usable_weight(double weight) {
  return weight >= 0 && weight <= std::numeric_limits<float>::max();
}

amil_numbering::arc_column<float> checked_weights(const host_list& edges,
                                                  const amil_column* given) {
  const column_view column = edges.column(given, "weights");
  if (column.is_text()) {
    throw failure(AMIL_INVALID_INPUT, "In {}: the weights, {}, are text and not numbers.",
                  edges.name, ops::shown(column.name()));
  }
  const amil_column& layout = column.given();
  const auto* floats = static_cast<const float*>(layout.values);
  const bool plain = layout.storage == AMIL_FLOAT32 && layout.stride == sizeof(float) &&
                     layout.validity == nullptr &&
                     reinterpret_cast<std::uintptr_t>(layout.values) % alignof(float) == 0;
  amil_numbering::arc_column<float> weights;
  std::size_t bad = !plain ? 0 : ops::parallel_find(edges.rows, [&](auto first, auto count) {
    return std::find_if_not(floats + first, floats + first + count, is_usable_weight) -
           (floats + first);
  });
  if (plain && bad == edges.rows) {
    weights.borrowed = floats;
  } else {
    weights.owned.resize(edges.rows);
    bad = ops::parallel_find(edges.rows, [&](std::size_t first, std::size_t count) {
      ops::buffer<double> numbers(count);
      column.read(first, count, numbers.data());
      for (std::size_t i = 0; i < count; ++i) {
        if (std::isnan(numbers[i])) numbers[i] = 1;
        if (!is_usable_weight(numbers[i])) return i;
        weights.owned[first + i] = static_cast<float>(numbers[i]);
      }
      return count;
    });
  }
  edges.fail_at_first(bad, AMIL_NO_REMEDY, [&] {
    return fmt::format("the weight {} is not a finite number of at least 0.", column.number(bad));
  });
  return weights;
}

void check_within(const end_column& end, std::uint64_t size) {
  if (end.range() && end.range()->end <= size && size <= AMIL_MAX_VERTICES) return;
  end.edges().fail(AMIL_NO_REMEDY,
                   fmt::format("the matrix declares {} vertices. They must be {} at most, and its "
                               "entries must count them from 0.",
                               size, AMIL_MAX_VERTICES));
}

}  // namespace

edge_list::edge_list(const ops::ranks& team, const amil_edges* host, const amil_edges& known)
    : host_list(team, known.name, abi::read_struct(known.sources, "sources").rows, host, nullptr),
      given(known),
      sources(*this, known.sources, "sources"),
      targets(*this, known.targets, "targets") {
  if (known.weights != nullptr) weights = checked_weights(*this, known.weights);
  if (known.source_type != nullptr) sources.type = known.source_type;
  if (known.target_type != nullptr) targets.type = known.target_type;
  if (known.form != AMIL_EDGE_MATRIX) return;
  check_within(sources, known.matrix_rows);
  check_within(targets, known.matrix_columns);
}

void collect_arcs(std::deque<edge_list>& lists, amil_numbering& out) {
  if (lists.size() == 1) {
    edge_list& only = lists.front();
    out.count = only.rows;
    out.sources = {only.sources.values().data(), only.sources.release()};
    out.targets = {only.targets.values().data(), only.targets.release()};
    if (only.weights) out.weights = std::move(*only.weights);
    return;
  }
  const bool weighted = std::ranges::any_of(lists, [](auto& list) { return !!list.weights; });
  const auto append = [](auto& column, const auto* values, std::size_t count) {
    column.owned.insert(column.owned.end(), values, values + count);
  };
  for (const edge_list& list : lists) {
    out.count += list.rows;
    append(out.sources, list.sources.values().data(), list.rows);
    append(out.targets, list.targets.values().data(), list.rows);
    if (list.weights) append(out.weights, list.weights->data(), list.rows);
    if (weighted) out.weights.owned.resize(out.count, 1);
  }
}

}  // namespace amil::input
