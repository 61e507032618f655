#include "adapters/files/columns/statistics.hpp"

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>

#include "adapters/files/collective.hpp"
#include "adapters/files/text/cells.hpp"
#include "ops/text/text_index.hpp"

namespace amil::files {
namespace {

constexpr std::size_t most_terms = 1 << 16;

// Floats are added as integers, in a bin for each eight exponents. That is exact, in any order.
struct number_tally {
  static constexpr std::size_t bins = 32;
  enum counter : std::uint8_t { present = bins, nonzero, fractions, counters };

  void add(float value) {
    if (std::isnan(value)) return;
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const std::uint32_t exponent = std::max(bits >> 23 & 255, 1U);
    const std::uint64_t significand = (bits & 0x7FFFFF) | (bits & 0x7F800000 ? 0x800000 : 0);
    const std::uint64_t sign = -std::uint64_t{bits >> 31};
    sums[exponent / 8] += ((significand << exponent % 8) ^ sign) - sign;
    ++sums[present];
    sums[nonzero] += value != 0;
    const float bounded = std::min(std::abs(value), 0x1p24F);
    sums[fractions] += static_cast<float>(static_cast<std::int32_t>(bounded)) != bounded;
    least = std::min(least, value);
    most = std::max(most, value);
  }

  std::array<std::uint64_t, counters> sums{};
  float least = INFINITY;
  float most = -INFINITY;
};

float mean_of(std::span<const std::uint64_t> sums) {
  double total = 0;
  for (int bin = 0; bin < static_cast<int>(number_tally::bins); ++bin) {
    total += std::ldexp(static_cast<double>(static_cast<std::int64_t>(sums[bin])), 8 * bin - 150);
  }
  return sums[number_tally::present] == 0 ? 0 : total / sums[number_tally::present];
}

// Each term goes behind a key that sorts the more frequent first.
std::vector<std::string> frequent_terms(const ops::ranks& ranks, const ops::text_index& index,
                                        std::uint64_t least_count) {
  constexpr std::size_t key_size = 16;
  std::vector<std::string> terms;
  for (const ops::text_index::entry* entry : index.entries()) {
    if (entry->count < least_count) continue;
    terms.push_back(fmt::format("{:016x}{}", ~entry->count, entry->text()));
  }
  const auto keep_most_frequent = [&] {
    if (terms.size() <= most_terms) return;
    std::nth_element(terms.begin(), terms.begin() + most_terms, terms.end());
    terms.resize(most_terms);
  };
  keep_most_frequent();
  terms = gather_texts(ranks, std::move(terms));
  keep_most_frequent();
  for (std::string& term : terms) term.erase(0, key_size);
  std::ranges::sort(terms);
  return terms;
}

}  // namespace

std::vector<number_statistics> summarise_numbers(const ops::ranks& ranks,
                                                 std::span<const float> values, std::size_t width) {
  if (width == 0) return {};
  tbb::enumerable_thread_specific<std::vector<number_tally>> tallies(width);
  ops::parallel_blocks(values.size() / width, ops::rows_per_block(width),
                       [&](auto first, auto count) {
                         std::vector<number_tally>& own = tallies.local();
                         for (std::size_t row = first; row < first + count; ++row) {
                           for (std::size_t column = 0; column < width; ++column) {
                             own[column].add(values[row * width + column]);
                           }
                         }
                       });
  constexpr std::size_t counters = number_tally::counters;
  std::vector<std::uint64_t> sums(width * counters);
  std::vector<double> bounds(2 * width, -INFINITY);
  for (const auto& own : tallies) {
    for (std::size_t column = 0; column < width; ++column) {
      for (std::size_t i = 0; i < counters; ++i) sums[column * counters + i] += own[column].sums[i];
      bounds[2 * column] = std::max<double>(bounds[2 * column], -own[column].least);
      bounds[2 * column + 1] = std::max<double>(bounds[2 * column + 1], own[column].most);
    }
  }
  ranks.sum(sums);
  ranks.max(bounds);
  std::vector<number_statistics> columns;
  for (std::size_t column = 0; column < width; ++column) {
    const auto own = std::span(sums).subspan(column * counters, counters);
    columns.push_back({own[number_tally::present], own[number_tally::nonzero],
                       own[number_tally::fractions] == 0,
                       bounds[2 * column] + bounds[2 * column + 1], mean_of(own)});
  }
  return columns;
}

void for_each_term(std::string_view cell, term_kind kind,
                   const std::function<void(std::string_view)>& visit) {
  if (is_missing(cell)) return;
  if (kind == term_kind::category) return visit(lower_case(trimmed(cell)));
  std::string words;
  ops::write_words(cell, words);
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string_view word(words.c_str() + at);
    if (!word.empty()) visit(word);
    at += word.size();
  }
}

term_statistics summarise_terms(const ops::ranks& ranks, const text_list& cells, term_kind kind,
                                const std::function<bool(const term_statistics&)>& wants_terms) {
  const std::size_t block = kind == term_kind::word ? 512 : light_block;
  std::atomic<std::uint64_t> present = 0;
  ops::text_index index(ranks);
  index.add(ops::ceil_div(cells.size(), block), [&](std::size_t batch, text_list& terms) {
    const std::function<void(std::string_view)> add = [&](auto term) { terms.push_back(term); };
    std::uint64_t own = 0;
    for (auto row = batch * block; row < std::min(cells.size(), (batch + 1) * block); ++row) {
      own += !is_missing(cells[row]);
      for_each_term(cells[row], kind, add);
    }
    present += own;
    return std::uint64_t{0};
  });
  term_statistics found{ranks.total(present.load()), index.total_size(), {}};
  // A word that occurs once relates no two vertices.
  const bool drops_rare = kind == term_kind::word && found.distinct > 1000;
  if (wants_terms(found)) found.terms = frequent_terms(ranks, index, drops_rare ? 2 : 1);
  return found;
}

}  // namespace amil::files
