// For each query, some vertices of its own type that are embedded near it. They need not be the
// very nearest, and must cost little, so a query searches only around its own cell.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ops/dense/nearest.hpp"
#include "plugin/answers/recommend/evidence.hpp"

namespace amil::answers::recommender {

class lookalikes {
 public:
  lookalikes(const evidence& known, std::span<const std::uint32_t> queries, stage& progress);

  // The nearest first.
  std::span<const ops::match> of(std::size_t query) const {
    return {&matches_[query * wanted_], counts_[query]};
  }

 private:
  // `asking` are positions in `queries_`.
  void search(std::span<const std::uint32_t> pool, std::span<const std::uint32_t> asking);
  void compare(std::span<const std::uint32_t> pool, std::span<const std::uint32_t> asking);

  const evidence& known_;
  std::size_t wanted_;
  std::span<const std::uint32_t> queries_;
  stage& progress_;
  ops::buffer<ops::match> matches_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace amil::answers::recommender
