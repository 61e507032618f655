#include "plugin/input/columns/term_cells.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <numeric>

#include "ops/ranks/texts.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/sparse/short_sort.hpp"
#include "ops/text/unicode.hpp"
#include "plugin/input/columns/cell_parts.hpp"

namespace amil::input {
namespace {

constexpr std::size_t most_terms = 1 << 16;
constexpr std::size_t terms_per_shard = 1 << 15;

// False for a missing cell.
bool write_terms(std::string_view cell, const column_code& code, schema_origin rules,
                 std::string& out) {
  if (rules == schema_origin::format_1) {
    write_format_1_terms(cell, code.kind, out);
    return !ops::is_missing(cell);
  }
  if (ops::is_blank(cell)) return false;
  if (code.kind == AMIL_TEXT) {
    code.letter_pairs ? ops::write_words_and_pairs(cell, out) : ops::write_words(cell, out);
  }
  if (code.kind == AMIL_TAGS) write_tags(cell, code.tag_separator, out);
  if (code.kind == AMIL_CATEGORY) write_category(cell, out);
  return true;
}

// A file spells out the truth values that an array holds as 1 and 0.
std::uint32_t position_of(std::string_view term, const term_counts& known) {
  constexpr auto alike = std::to_array<std::string_view>({"true", "1", "false", "0"});
  const std::uint32_t position = known.find(term);
  const std::size_t index = std::ranges::find(alike, term) - alike.begin();
  const bool flag = known.size() <= 2 && index < alike.size();
  return position == term_counts::unknown && flag ? known.find(alike[index ^ 1]) : position;
}

}  // namespace

term_cells::term_cells(const source_table& table, const column_view& column,
                       const column_code& code, schema_origin rules)
    : ranks_(table.ranks()), blocks_(ops::ceil_div(table.rows(), block_rows)) {
  std::mutex guard;
  std::vector<std::size_t> idle;
  ops::parallel_blocks(table.rows(), block_rows, [&](std::size_t first, std::size_t count) {
    std::unique_lock lock(guard);
    if (idle.empty()) {
      idle.push_back(counters_.size());
      counters_.emplace_back();
    }
    block part{idle.back(), {}, {0}, std::vector<bool>(count)};
    idle.pop_back();
    term_counts& counts = counters_[part.counter];
    lock.unlock();

    std::string scratch;
    std::string written;
    for (std::size_t i = 0; i < count; ++i) {
      if (write_terms(column.text(first + i, scratch), code, rules, written)) {
        part.present[i] = true;
        ops::for_each_term(written,
                           [&](auto term) { part.terms.push_back(counts.add_padded(term)); });
      }
      part.starts.push_back(part.terms.size());
    }
    part.terms.shrink_to_fit();
    const std::size_t present = std::count(part.present.begin(), part.present.end(), true);

    lock.lock();
    idle.push_back(part.counter);
    present_ += present;
    occurrences_ += part.terms.size();
    blocks_[first / block_rows] = std::move(part);
  });
  present_ = ranks_.total(present_);
  occurrences_ = ranks_.total(occurrences_);
}

std::uint64_t term_cells::count_distinct() {
  const auto hash_of = [](std::string_view term) {
    return ops::hash_bytes(term.data(), term.size());
  };
  std::vector<std::size_t> starts{0};
  for (const term_counts& counts : counters_) starts.push_back(starts.back() + counts.size());
  ops::buffer<std::uint64_t> counts(starts.back());
  ops::text_list terms = ops::make_texts(counts.size(), [&](std::size_t i) {
    const std::size_t counter = std::ranges::upper_bound(starts, i) - starts.begin() - 1;
    counts[i] = counters_[counter].count(i - starts[counter]);
    return counters_[counter].term(i - starts[counter]);
  });
  const ops::delivery to_owners = ops::by_hash(ranks_, terms);
  terms = ops::send_texts(to_owners, std::move(terms));
  counts = to_owners.send(std::move(counts));

  totals_.resize(std::min<std::size_t>(256, 1 + terms.size() / terms_per_shard));
  std::string shards(terms.size(), '\0');
  ops::parallel_blocks(terms.size(), cells_per_task, [&](std::size_t first, std::size_t count) {
    for (auto i = first; i < first + count; ++i) shards[i] = hash_of(terms[i]) % totals_.size();
  });
  std::atomic<std::uint64_t> distinct = 0;
  ops::parallel_for(totals_.size(), [&](std::size_t shard) {
    const auto own = static_cast<char>(shard);
    for (auto i = shards.find(own); i != std::string::npos; i = shards.find(own, i + 1)) {
      totals_[shard].add(terms[i], counts[i]);
    }
    distinct += totals_[shard].size();
  });
  return ranks_.total(distinct.load());
}

std::vector<std::string> term_cells::vocabulary(bool drop_rare) const {
  // The complement of its count, so that the more frequent sort first.
  using ranked_term = std::pair<std::uint64_t, std::string_view>;
  const auto keep_most_frequent = [](std::vector<ranked_term>& ranked) {
    if (ranked.size() > most_terms) std::ranges::nth_element(ranked, ranked.begin() + most_terms);
    ranked.resize(std::min(ranked.size(), most_terms));
    std::vector<std::string> kept;
    kept.reserve(ranked.size());
    for (const ranked_term& each : ranked) kept.emplace_back(each.second);
    return kept;
  };
  std::vector<ranked_term> ranked;
  for (const term_counts& shard : totals_) {
    for (std::size_t i = 0; i < shard.size(); ++i) {
      if (shard.count(i) > 1 || !drop_rare) ranked.emplace_back(~shard.count(i), shard.term(i));
    }
  }
  const std::vector<std::string> gathered = ops::gather_texts(ranks_, keep_most_frequent(ranked));
  std::vector<std::uint64_t> keys(ranked.size());
  std::ranges::transform(ranked, keys.begin(), &ranked_term::first);
  ranked.clear();
  for (const std::uint64_t key : ops::gather_items(ranks_, keys)) {
    ranked.emplace_back(key, gathered[ranked.size()]);
  }
  std::vector<std::string> terms = keep_most_frequent(ranked);
  std::ranges::sort(terms);
  return terms;
}

std::uint64_t term_cells::keep(const std::vector<std::string>& known) {
  totals_.clear();
  term_counts index;
  for (const std::string& term : known) index.add(term, 1);
  std::vector<std::vector<std::uint32_t>> positions(counters_.size());
  ops::parallel_for(counters_.size(), [&](std::size_t counter) {
    const term_counts counts = std::move(counters_[counter]);
    positions[counter].resize(counts.size());
    for (std::size_t i = 0; i < counts.size(); ++i) {
      positions[counter][i] = position_of(counts.term(i), index);
    }
  });
  std::atomic<std::uint64_t> dropped = 0;
  ops::parallel_for(blocks_.size(), [&](std::size_t index_of_block) {
    block& part = blocks_[index_of_block];
    const std::uint32_t* position = positions[part.counter].data();
    std::size_t read = 0;
    std::size_t kept = 0;
    for (std::size_t row = 1; row < part.starts.size(); ++row) {
      for (; read < part.starts[row]; ++read) {
        part.terms[kept] = position[part.terms[read]];
        kept += part.terms[kept] != term_counts::unknown;
      }
      part.starts[row] = kept;
      ops::short_sort(
          std::span(part.terms.data() + part.starts[row - 1], part.terms.data() + kept));
    }
    dropped += read - kept;
  });
  return ranks_.total(dropped.load());
}

}  // namespace amil::input
