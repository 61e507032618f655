#include "plugin/answers/recommend/lookalikes.hpp"

#include <algorithm>

#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::answers {
namespace {

// The difference of the two means that a few rounds of 2-means find in a sample.
ops::matrix widest_direction(const ops::matrix& sample) {
  const std::size_t width = sample.columns();
  ops::matrix direction(sample.row_range(0, 1));
  std::vector<ops::match> order(sample.rows());
  const std::size_t half = order.size() / 2;
  for (int round = 0; round < 4; ++round) {
    for (std::uint32_t i = 0; i < order.size(); ++i) {
      order[i] = {ops::dot(sample.row(i), direction.row(0), width), i};
    }
    std::ranges::nth_element(order, order.begin() + half, {}, &ops::match::score);
    std::fill_n(direction.row(0), width, 0.0F);
    for (std::size_t i = 0; i < 2 * half; ++i) {
      const float side = i < half ? -1 : 1;
      for (std::size_t j = 0; j < width; ++j) direction(0, j) += side * sample(order[i].row, j);
    }
  }
  return direction;
}

}  // namespace

lookalikes::lookalikes(const ranked_graph& g, const ops::row_store& rows, std::size_t dimensions,
                       std::size_t pool, std::size_t wanted, std::span<const std::uint32_t> queries,
                       stage& progress)
    : rows_(rows),
      dimensions_(dimensions),
      pool_(pool),
      wanted_(wanted),
      queries_(queries),
      progress_(progress),
      matches_(queries.size() * wanted),
      counts_(queries.size()) {
  // A vertex without edges looks only among those that have some to show it.
  const auto group_of = [&](std::uint32_t v) { return 2 * g.type_of(v) + (g.degree(v) == 0); };
  std::vector<std::vector<ops::match>> groups(2 * g.of_type.size());
  for (std::uint32_t i = 0; i < queries.size(); ++i) groups[group_of(queries[i])].push_back({0, i});
  for (std::size_t group = 0; group < groups.size(); ++group) {
    if (groups[group].empty()) continue;
    std::vector<ops::match> members;
    for (const std::uint32_t v : g.of_type[group / 2]) {
      if (group % 2 == 0 || g.degree(v) > 0) members.push_back({0, v});
    }
    search(members, groups[group]);
  }
}

ops::matrix lookalikes::rows_of(part members, bool are_queries) const {
  std::vector<std::uint32_t> vertices(members.size());
  std::ranges::transform(members, vertices.begin(), [&](const ops::match& member) {
    return are_queries ? queries_[member.row] : member.row;
  });
  return rows_.gathered(vertices, dimensions_);
}

void lookalikes::search(part pool, part asking) {
  if (asking.empty()) return;
  if (pool.size() <= pool_) return compare(pool, asking);

  constexpr std::size_t sample_size = 128;
  std::vector<ops::match> sample(sample_size);
  for (std::size_t i = 0; i < sample_size; ++i) sample[i] = pool[i * pool.size() / sample_size];
  const ops::matrix direction = widest_direction(rows_of(sample, false));
  const auto project = [&](part members, bool are_queries) {
    ops::parallel_blocks(members.size(), 256, [&](std::size_t first, std::size_t count) {
      const ops::matrix block = rows_of(members.subspan(first, count), are_queries);
      for (std::size_t i = 0; i < count; ++i) {
        members[first + i].score = ops::dot(block.row(i), direction.row(0), dimensions_);
      }
    });
  };
  project(pool, false);
  project(asking, true);

  const std::size_t half = pool.size() / 2;
  std::ranges::nth_element(pool, pool.begin() + half, {}, &ops::match::score);
  const auto is_below = [&](const ops::match& query) { return query.score < pool[half].score; };
  const std::size_t below = std::partition(asking.begin(), asking.end(), is_below) - asking.begin();
  ops::parallel_invoke({[&] { search(pool.first(half), asking.first(below)); },
                        [&] { search(pool.subspan(half), asking.subspan(below)); }});
}

void lookalikes::compare(part pool, part asking) {
  const ops::matrix pool_rows = rows_of(pool, false);
  const std::size_t k = std::min(wanted_ + 1, pool.size());  // The query may be one of them.
  ops::parallel_blocks(asking.size(), 256, [&](std::size_t first, std::size_t count) {
    const auto nearest = ops::nearest(rows_of(asking.subspan(first, count), true), pool_rows, k);
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t query = asking[first + i].row;
      for (const ops::match& found : std::span(nearest).subspan(i * k, k)) {
        const std::uint32_t v = pool[found.row].row;
        if (v == queries_[query] || counts_[query] == wanted_ || found.score <= 0) continue;
        matches_[query * wanted_ + counts_[query]++] = {found.score, v};
      }
    }
    progress_.advance(count);
  });
}

}  // namespace amil::answers
