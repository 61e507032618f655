// For each query, some vertices of its own type that are embedded near it.
//
// They need not be the very nearest, and must cost little. So the vertices are halved along their
// widest direction until a part is small enough, and a query searches only the part that it is in.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ops/dense/nearest.hpp"
#include "ops/dense/row_store.hpp"
#include "plugin/answers/recommend/ranked_graph.hpp"
#include "plugin/answers/subject.hpp"

namespace amil::answers {

class lookalikes {
 public:
  // The first `dimensions` columns of `rows` have unit length. No query may come twice.
  lookalikes(const ranked_graph& g, const ops::row_store& rows, std::size_t dimensions,
             std::size_t pool, std::size_t wanted, std::span<const std::uint32_t> queries,
             stage& progress);

  // The nearest first.
  std::span<const ops::match> of(std::size_t query) const {
    return {&matches_[query * wanted_], counts_[query]};
  }

 private:
  // A row is a vertex in the pool, and a position in `queries_` among the asking.
  using part = std::span<ops::match>;

  void search(part pool, part asking);
  void compare(part pool, part asking);
  ops::matrix rows_of(part members, bool are_queries) const;

  const ops::row_store& rows_;
  std::size_t dimensions_;
  std::size_t pool_;
  std::size_t wanted_;
  std::span<const std::uint32_t> queries_;
  stage& progress_;
  ops::buffer<ops::match> matches_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace amil::answers
