#include "adapters/files/collective.hpp"

#include <tbb/parallel_sort.h>

#include <atomic>
#include <exception>
#include <limits>
#include <mutex>
#include <numeric>

#include "adapters/files/error.hpp"

namespace amil::files {
namespace {

template <class Items>
auto gather_items(const ops::ranks& ranks, const Items& own) {
  ops::parcels<typename Items::value_type> copies{{}, ops::rank_counts(ranks.count(), own.size())};
  for (std::size_t rank = 0; rank < ranks.count(); ++rank) {
    copies.items.insert(copies.items.end(), own.begin(), own.end());
  }
  return ranks.exchange(std::move(copies)).items;
}

ops::buffer<std::uint64_t> lengths_of(const text_list& texts) {
  ops::buffer<std::uint64_t> lengths(texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) lengths[i] = texts[i].size();
  return lengths;
}

text_list texts_from(const ops::buffer<char>& bytes, const ops::buffer<std::uint64_t>& lengths) {
  text_list texts{{bytes.begin(), bytes.end()}};
  std::inclusive_scan(lengths.begin(), lengths.end(), std::back_inserter(texts.offsets));
  return texts;
}

// Keys that cut all ranks' keys into about equal parts.
ops::buffer<std::uint64_t> sample_splitters(const ops::ranks& ranks,
                                            const ops::buffer<std::uint64_t>& keys) {
  const std::uint64_t total = ranks.total<std::uint64_t>(keys.size());
  const std::uint64_t step = 1 + total / (256 * ranks.count());
  ops::buffer<std::uint64_t> sample;
  for (std::size_t i = 0; i < keys.size(); i += step) sample.push_back(keys[i]);
  sample = gather_items(ranks, sample);
  std::ranges::sort(sample);
  ops::buffer<std::uint64_t> splitters;
  for (std::size_t rank = 1; rank < ranks.count() && !sample.empty(); ++rank) {
    splitters.push_back(sample[sample.size() * rank / ranks.count()]);
  }
  return splitters;
}

}  // namespace

void together(const ops::ranks& ranks, const std::function<void()>& work) {
  if (ranks.count() == 1) return work();
  std::vector<std::string> failure;
  try {
    work();
  } catch (const error& caught) {
    failure = {caught.what(), caught.where() == error::side::output ? "output" : "input"};
  }
  if (!ranks.any(!failure.empty())) return;
  failure = gather_texts(ranks, failure);
  throw error(failure[0], failure[1] == "output" ? error::side::output : error::side::input);
}

void for_each_piece(const ops::ranks& ranks, std::size_t count,
                    const std::function<void(std::size_t)>& task) {
  together(ranks, [&] {
    std::atomic<std::size_t> failed = count;
    std::exception_ptr failure;
    std::mutex guard;
    ops::parallel_for(count, [&](std::size_t piece) {
      try {
        if (piece < failed) task(piece);
      } catch (const error&) {
        const std::scoped_lock lock(guard);
        if (piece > failed) return;
        failed = piece;
        failure = std::current_exception();
      }
    });
    if (failure) std::rethrow_exception(failure);
  });
}

std::string broadcast(const ops::ranks& ranks, std::string from_rank_zero) {
  if (ranks.count() == 1) return from_rank_zero;
  if (ranks.own() != 0) from_rank_zero.clear();
  const auto bytes = gather_items(ranks, from_rank_zero);
  return {bytes.begin(), bytes.end()};
}

std::vector<std::string> gather_texts(const ops::ranks& ranks, std::vector<std::string> own) {
  if (ranks.count() == 1) return own;
  text_list texts;
  for (const std::string& text : own) texts.push_back(text);
  const auto bytes = gather_items(ranks, texts.bytes);
  texts = texts_from(bytes, gather_items(ranks, lengths_of(texts)));
  own.clear();
  for (std::size_t i = 0; i < texts.size(); ++i) own.emplace_back(texts[i]);
  return own;
}

std::uint64_t sum_before(const ops::ranks& ranks, std::uint64_t value) {
  const ops::rank_counts values = ranks.all_gather(value);
  return std::reduce(values.begin(), values.begin() + ranks.own());
}

std::uint64_t smallest_of(const ops::ranks& ranks, std::uint64_t value) {
  return std::ranges::min(ranks.all_gather(value));
}

ops::rank_counts shares::split(std::uint64_t first, std::uint64_t count) const {
  ops::rank_counts counts(ranks_);
  for (std::size_t rank = 0; rank < ranks_; ++rank) {
    counts[rank] = std::clamp(start(rank + 1), first, first + count) -
                   std::clamp(start(rank), first, first + count);
  }
  return counts;
}

text_list send_texts(const ops::delivery& route, text_list texts) {
  if (route.ranks().count() == 1) return texts;
  const auto lengths = route.send(lengths_of(texts));
  ops::buffer<std::uint64_t> order(texts.size());
  for (std::size_t i = 0; i < order.size(); ++i) order[route.places()[i]] = i;
  texts = make_texts(order.size(), [&](std::size_t place) { return texts[order[place]]; });
  ops::parcels<char> bytes{{texts.bytes.begin(), texts.bytes.end()}, {}};
  std::size_t first = 0;
  for (const std::uint64_t count : route.sent()) {
    bytes.counts.push_back(texts.offsets[first + count] - texts.offsets[first]);
    first += count;
  }
  return texts_from(route.ranks().exchange(std::move(bytes)).items, lengths);
}

ops::buffer<std::uint32_t> sorted_places(const ops::ranks& ranks, ops::buffer<std::uint64_t> keys) {
  const auto splitters = sample_splitters(ranks, keys);
  const ops::delivery by_range(ranks, keys.size(), [&](std::size_t i) {
    return std::ranges::upper_bound(splitters, keys[i]) - splitters.begin();
  });
  keys = by_range.send(std::move(keys));
  std::vector<std::pair<std::uint64_t, std::uint32_t>> sorted(keys.size());
  for (std::uint32_t i = 0; i < keys.size(); ++i) sorted[i] = {keys[i], i};
  tbb::parallel_sort(sorted.begin(), sorted.end());
  const std::uint64_t first = sum_before(ranks, keys.size());
  ops::buffer<std::uint32_t> places(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) places[sorted[i].second] = first + i;
  return by_range.answer(std::move(places));
}

text_list make_texts(std::size_t count, const std::function<std::string_view(std::size_t)>& text) {
  std::vector<text_list> parts(ops::ceil_div(count, light_block));
  ops::parallel_blocks(count, light_block, [&](std::size_t first, std::size_t length) {
    text_list part;
    for (std::size_t i = first; i < first + length; ++i) part.push_back(text(i));
    parts[first / light_block] = std::move(part);
  });
  return join_texts(parts);
}

text_list join_texts(std::span<const text_list> parts) {
  std::vector<std::pair<std::size_t, std::size_t>> starts(1);
  for (const text_list& part : parts) {
    starts.emplace_back(starts.back().first + part.size(),
                        starts.back().second + part.bytes.size());
  }
  text_list whole;
  whole.offsets.resize(starts.back().first + 1);
  whole.bytes.resize(starts.back().second);
  ops::parallel_for(parts.size(), [&](std::size_t index) {
    const auto [row, byte] = starts[index];
    const text_list& part = parts[index];
    std::ranges::copy(part.bytes, whole.bytes.data() + byte);
    for (std::size_t i = 1; i <= part.size(); ++i) whole.offsets[row + i] = byte + part.offsets[i];
  });
  return whole;
}

text_list place_texts(const ops::ranks& ranks, const shares& owners, text_list texts,
                      ops::buffer<std::uint32_t> places) {
  const ops::delivery to_owners(ranks, places.size(),
                                [&](std::size_t i) { return owners.owner(places[i]); });
  texts = send_texts(to_owners, std::move(texts));
  places = to_owners.send(std::move(places));
  constexpr std::uint32_t vacant = std::numeric_limits<std::uint32_t>::max();
  ops::buffer<std::uint32_t> order(owners.count(), vacant);
  const std::uint64_t first = owners.first();
  for (std::size_t i = 0; i < places.size(); ++i) order[places[i] - first] = i;
  return make_texts(order.size(), [&](std::size_t place) {
    return order[place] == vacant ? std::string_view() : texts[order[place]];
  });
}

text_list deal_texts(const ops::ranks& ranks, const shares& owners, text_list texts) {
  ops::buffer<std::uint32_t> places(texts.size());
  std::iota(places.begin(), places.end(), sum_before(ranks, texts.size()));
  return place_texts(ranks, owners, std::move(texts), std::move(places));
}

}  // namespace amil::files
