#include "plugin/answers/recommend/halving_tree.hpp"

#include <algorithm>
#include <vector>

#include "ops/dense/nearest.hpp"
#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::answers::recommender {
namespace {

constexpr std::size_t sampled_per_cell = 32;
// More rows than this hardly turn a direction.
constexpr std::size_t rows_for_a_direction = 512;
constexpr std::size_t rounds_for_a_direction = 3;

// A complete binary tree, fitted to a sample. Node i has the children 2i and 2i + 1.
class halving_tree {
 public:
  halving_tree(const ops::matrix& sample, std::size_t cells)
      : cells_(cells), directions_(cells, sample.columns()), medians_(cells) {
    std::vector<ops::match> order(sample.rows());
    for (std::uint32_t i = 0; i < order.size(); ++i) order[i] = {0, i};
    halve(1, sample, order);
  }

  // Level by level, so that the rows' products overlap.
  std::vector<std::uint32_t> cells_of(const ops::matrix& rows) const {
    std::vector<std::uint32_t> nodes(rows.rows(), 1);
    for (std::size_t level = 1; level < cells_; level *= 2) {
      for (std::size_t i = 0; i < rows.rows(); ++i) {
        const float along = ops::dot(rows.row(i), directions_.row(nodes[i]), rows.columns());
        nodes[i] = 2 * nodes[i] + (along < medians_[nodes[i]] ? 0 : 1);
      }
    }
    for (std::uint32_t& node : nodes) node -= cells_;
    return nodes;
  }

 private:
  static void split(const ops::matrix& sample, const float* direction,
                    std::span<ops::match> members) {
    constexpr std::size_t rows_ahead = 8;
    for (std::size_t i = 0; i < members.size(); ++i) {
      const float* later = sample.row(members[std::min(i + rows_ahead, members.size() - 1)].row);
      for (std::size_t j = 0; j < sample.columns(); j += 16) __builtin_prefetch(later + j);
      members[i].score = ops::dot(sample.row(members[i].row), direction, sample.columns());
    }
    std::ranges::nth_element(members, members.begin() + members.size() / 2, {}, &ops::match::score);
  }

  // A few rounds of 2-means, with halves of equal size.
  void halve(std::size_t node, const ops::matrix& sample, std::span<ops::match> members) {
    if (node >= cells_) return;
    std::vector<ops::match> few(std::min(members.size(), rows_for_a_direction));
    for (std::size_t i = 0; i < few.size(); ++i) few[i] = members[i * members.size() / few.size()];
    const std::size_t width = sample.columns();
    float* direction = directions_.row(node);
    std::copy_n(sample.row(few[0].row), width, direction);
    for (std::size_t round = 0; round < rounds_for_a_direction; ++round) {
      split(sample, direction, few);
      std::fill_n(direction, width, 0.0F);
      for (std::size_t i = 0; i < few.size() / 2; ++i) {
        const float* low = sample.row(few[i].row);
        const float* high = sample.row(few[few.size() / 2 + i].row);
        for (std::size_t j = 0; j < width; ++j) direction[j] += high[j] - low[j];
      }
    }
    split(sample, direction, members);
    const std::size_t half = members.size() / 2;
    medians_[node] = members[half].score;
    ops::parallel_invoke({[&] { halve(2 * node, sample, members.first(half)); },
                          [&] { halve(2 * node + 1, sample, members.subspan(half)); }});
  }

  std::size_t cells_;
  ops::matrix directions_;
  std::vector<float> medians_;
};

}  // namespace

void place_in_cells(const ops::row_store& profiles, std::size_t dimensions,
                    std::span<const std::uint32_t> members, std::uint32_t first_cell,
                    std::size_t count, std::span<std::uint32_t> cells) {
  std::vector<std::uint32_t> sample(count > 1 ? count * sampled_per_cell : 0);
  for (std::size_t i = 0; i < sample.size(); ++i) {
    sample[i] = members[i * members.size() / sample.size()];
  }
  const halving_tree tree(profiles.gathered(sample, dimensions), count);
  ops::parallel_blocks(members.size(), 256, [&](std::size_t first, std::size_t length) {
    const auto block = members.subspan(first, length);
    const auto found = tree.cells_of(profiles.gathered(block, dimensions));
    for (std::size_t i = 0; i < length; ++i) cells[block[i]] = first_cell + found[i];
  });
}

}  // namespace amil::answers::recommender
