#include "ops/sparse/sparse.hpp"

#include <boost/test/unit_test.hpp>

#include <map>

#include "ops/dense/rows.hpp"
#include "test/support/reference.hpp"

using namespace amil;
using namespace amil::test;

namespace {

// Row 0 is full, every fifth row is empty, and column 3 is in all the others.
ops::matrix ragged_matrix(std::size_t rows, std::size_t columns) {
  ops::matrix x = random_matrix(rows, columns, 7);
  for (std::size_t i = 1; i < rows; ++i) {
    for (std::size_t j = 0; j < columns; ++j) {
      if (i % 5 == 0 || (j != 3 && std::abs(x(i, j)) < 1.8)) x(i, j) = 0;
    }
  }
  return x;
}

ops::csr compressed(const ops::matrix& x) {
  return ops::build_by_rows(x.rows(), x.columns(), 16,
                            [&](auto first, auto count, ops::row_writer& out) {
                              for (std::size_t i = first; i < first + count; ++i) {
                                for (std::uint32_t j = 0; j < x.columns(); ++j) out.add(j, x(i, j));
                                out.end_row();
                              }
                            });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(sparse)

BOOST_AUTO_TEST_CASE(products_match_a_plain_loop_with_empty_rows_and_a_hub) {
  const ops::matrix x = ragged_matrix(403, 211);
  const ops::csr by_row = compressed(x);
  const ops::csr by_column = ops::transpose(by_row);
  for (const std::size_t width : {1, 7, 64, 255}) {
    for (const auto& [first, count] : {std::pair{0, 403}, {101, 150}, {5, 1}, {9, 0}}) {
      BOOST_TEST_CONTEXT("width " << width << ", " << count << " rows from " << first) {
        const auto rows = ops::any_rows({&by_row, &by_column, 0, 403}).row_range(first, count);
        const reference dense(x.row_range(first, count));
        const ops::matrix w = random_matrix(211, width, 1);
        ops::matrix y(count, width);
        ops::multiply_rows(rows, w, y);
        BOOST_TEST(relative_error(y, dense * w) < rounding);

        ops::matrix sum = w;
        ops::add_transposed_product(rows, y, sum);
        reference expected = dense.transposed() * y;
        expected.update([&](double v, auto i, auto j) { return v + w(i, j); });
        BOOST_TEST(relative_error(sum, expected) < rounding);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(loose_entries_are_sorted_and_merged_across_buckets_and_digits) {
  constexpr std::uint32_t rows = 5003;
  constexpr std::uint32_t columns = 30'000'000;
  std::mt19937 engine(1);
  std::vector<ops::buffer<ops::valued_entry>> chunks(4);
  std::map<std::pair<std::uint32_t, std::uint32_t>, float> expected;
  for (std::size_t i = 0; i < 20000; ++i) {
    const auto row = static_cast<std::uint32_t>(i % 3 == 0 ? rows - 1 : engine() % rows);
    const auto column = static_cast<std::uint32_t>(engine() % 997 * 30011);
    chunks[i % 4].push_back({row, column, 1});
    ++expected[{row, column}];
  }
  const auto read = [&](std::size_t chunk, auto& out) { out = chunks[chunk]; };
  const ops::csr x =
      ops::build_csr(rows, columns, {1'000'000, chunks.size(), read}, ops::sorted_sum);

  BOOST_REQUIRE_EQUAL(x.entries(), expected.size());
  auto next = expected.begin();
  std::size_t wrong = 0;
  ops::for_entries(x.offsets, 0, x.entries(), [&](std::uint32_t row, std::size_t e) {
    wrong += next->first != std::pair(row, x.indices[e]) || next->second != x.values[e] ? 1 : 0;
    ++next;
  });
  BOOST_TEST(wrong == 0U);
}

BOOST_AUTO_TEST_SUITE_END()
