#include "adapters/report/scores/matching.hpp"

#include <limits>

namespace amil::report {
namespace {

// Prices keep row_price + column_price ≥ weight in every cell, with equality where matched.
class hungarian {
 public:
  explicit hungarian(const count_table& weights)
      : weights_(weights),
        size_(weights.size()),
        row_price_(size_),
        column_price_(size_ + 1),
        row_of_(size_ + 1, unmatched) {}

  // Matches one more row along the cheapest alternating path, which starts at a spare column.
  void add(std::size_t row) {
    row_of_[size_] = row;
    slack_.assign(size_, std::numeric_limits<std::int64_t>::max());
    came_from_.assign(size_, size_);
    reached_.assign(size_ + 1, false);
    std::size_t column = size_;
    while (row_of_[column] != unmatched) column = extend_from(column);
    for (; column != size_; column = came_from_[column]) {
      row_of_[column] = row_of_[came_from_[column]];
    }
  }

  std::int64_t total() const {
    std::int64_t sum = 0;
    for (std::size_t column = 0; column < size_; ++column) sum += weights_[row_of_[column]][column];
    return sum;
  }

 private:
  static constexpr std::size_t unmatched = std::numeric_limits<std::size_t>::max();

  // Returns the unreached column of least slack, after repricing so that its slack is zero.
  std::size_t extend_from(std::size_t last) {
    reached_[last] = true;
    const std::size_t row = row_of_[last];
    std::size_t next = unmatched;
    for (std::size_t column = 0; column < size_; ++column) {
      if (reached_[column]) continue;
      const std::int64_t slack = row_price_[row] + column_price_[column] - weights_[row][column];
      if (slack < slack_[column]) {
        slack_[column] = slack;
        came_from_[column] = last;
      }
      if (next == unmatched || slack_[column] < slack_[next]) next = column;
    }
    reprice(slack_[next]);
    return next;
  }

  void reprice(std::int64_t step) {
    for (std::size_t column = 0; column <= size_; ++column) {
      if (reached_[column]) {
        row_price_[row_of_[column]] -= step;
        column_price_[column] += step;
      } else {
        slack_[column] -= step;
      }
    }
  }

  const count_table& weights_;
  std::size_t size_;
  std::vector<std::int64_t> row_price_;
  std::vector<std::int64_t> column_price_;
  std::vector<std::size_t> row_of_;
  std::vector<std::int64_t> slack_;
  std::vector<std::size_t> came_from_;
  std::vector<bool> reached_;
};

}  // namespace

std::int64_t heaviest_matching(const count_table& weights) {
  hungarian matching(weights);
  for (std::size_t row = 0; row < weights.size(); ++row) matching.add(row);
  return matching.total();
}

}  // namespace amil::report
