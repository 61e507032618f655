// Numbers a distributed graph's vertices as the library expects: rank 0's first, then rank 1's.
#pragma once

#include <amil/boost_graph/vertex_rows.hpp>
#include <amil/library.hpp>

#include <boost/range/iterator_range_core.hpp>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>
#include <type_traits>
#include <vector>

namespace amil::detail {

// Takes the result of a communicator's callback.
inline void collective(int status) {
  if (status != 0) throw error(AMIL_CALLBACK_FAILED, "Another rank has failed.");
}

// Sends `parts[r]` to rank r, and returns what each rank has sent here.
inline std::vector<std::vector<std::uint64_t>> swap_parts(
    const std::vector<std::vector<std::uint64_t>>& parts, const amil_communicator& ranks) {
  constexpr std::uint64_t word = sizeof(std::uint64_t);
  std::vector<std::uint64_t> sent;
  std::vector<std::uint64_t> sent_bytes;
  for (const auto& part : parts) {
    sent.insert(sent.end(), part.begin(), part.end());
    sent_bytes.push_back(part.size() * word);
  }
  const std::vector<std::uint64_t> one_each(ranks.ranks, word);
  std::vector<std::uint64_t> bytes(ranks.ranks);
  collective(ranks.all_to_all(ranks.context, sent_bytes.data(), one_each.data(), bytes.data(),
                              one_each.data()));
  std::vector<std::uint64_t> all(std::accumulate(bytes.begin(), bytes.end(), std::uint64_t{0}) /
                                 word);
  collective(
      ranks.all_to_all(ranks.context, sent.data(), sent_bytes.data(), all.data(), bytes.data()));

  std::vector<std::vector<std::uint64_t>> received;
  const std::uint64_t* next = all.data();
  for (const std::uint64_t size : bytes) {
    received.emplace_back(next, next + size / word);
    next += size / word;
  }
  return received;
}

template <class Graph>
class global_ids {
 public:
  using vertex = vertex_of<Graph>;

  global_ids(const Graph& graph, const std::vector<vertex>& own, const amil_communicator& ranks)
      : starts_(ranks.ranks + 1) {
    starts_[ranks.rank + 1] = own.size();
    collective(ranks.all_reduce(ranks.context, starts_.data(), starts_.size(), AMIL_SUM_UINT64));
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    if constexpr (by_address) ask_owners(graph, own, ranks);
  }

  std::uint32_t operator()(const vertex& each) const {
    if constexpr (by_address) {
      return starts_[each.owner] + rows_[each.owner][asked_[each.owner][address(each)]];
    } else {
      return starts_[each.owner] + each.local;
    }
  }

  std::string name(std::uint64_t id) const {
    const auto owner = std::upper_bound(starts_.begin(), starts_.end(), id) - starts_.begin() - 1;
    return "vertex " + std::to_string(id - starts_[owner]) + " of rank " + std::to_string(owner);
  }

 private:
  // With listS or setS a descriptor holds an address, which only its owner can turn into a row.
  static constexpr bool by_address = std::is_pointer_v<decltype(vertex::local)>;

  static std::uint64_t address(const vertex& each) {
    return reinterpret_cast<std::uintptr_t>(each.local);
  }

  void ask_owners(const Graph& graph, const std::vector<vertex>& own,
                  const amil_communicator& ranks) {
    std::vector<std::vector<std::uint64_t>> wanted(ranks.ranks);
    for (const vertex& each : own) wanted[ranks.rank].push_back(address(each));
    const row_table own_rows(wanted[ranks.rank]);
    for (const auto edge : boost::make_iterator_range(edges(graph))) {
      for (const vertex& end : {source(edge, graph), target(edge, graph)}) {
        wanted[end.owner].push_back(address(end));
      }
    }
    for (auto& addresses : wanted) {
      std::sort(addresses.begin(), addresses.end());
      addresses.erase(std::unique(addresses.begin(), addresses.end()), addresses.end());
      asked_.emplace_back(addresses);
    }
    auto answers = swap_parts(wanted, ranks);
    for (auto& questions : answers) {
      for (std::uint64_t& each : questions) each = own_rows[each];
    }
    rows_ = swap_parts(answers, ranks);
  }

  std::vector<std::uint64_t> starts_;
  std::vector<row_table> asked_;                  // For each owner: an address's place in rows_.
  std::vector<std::vector<std::uint64_t>> rows_;  // For each owner: its answers.
};

}  // namespace amil::detail
