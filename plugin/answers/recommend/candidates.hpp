// The few vertices that are worth the ranker's time. Each signal puts forward its own best, and
// every candidate is then described by all of them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "plugin/answers/recommend/evidence.hpp"

namespace amil::answers::recommender {

struct list_request {
  std::size_t top = 0;  // There are at least this many candidates, if the graph has them.
  std::optional<std::uint32_t> among{};
};

// The candidates of a few queries, by the host's vertex numbers.
struct candidate_lists {
  std::size_t lists() const { return offsets.size() - 1; }
  std::span<const std::uint32_t> vertices_of(std::size_t list) const {
    return std::span(vertices).subspan(offsets[list], offsets[list + 1] - offsets[list]);
  }
  ops::const_view signal_rows() const;
  ops::const_view signals_of(std::size_t list) const {
    return signal_rows().row_range(offsets[list], vertices_of(list).size());
  }

  std::span<const std::uint32_t> queries;  // Their positions among all.
  std::vector<std::size_t> offsets{0};
  ops::buffer<std::uint32_t> vertices;
  ops::buffer<float> signals;
};

// Hands the lists to `use` a few at a time, from several threads. No query may come twice.
void find_candidates(const subject& about, const char* stage_name, const evidence& known,
                     std::span<const std::uint32_t> queries, const list_request& wanted,
                     const std::function<void(const candidate_lists&)>& use);

}  // namespace amil::answers::recommender
