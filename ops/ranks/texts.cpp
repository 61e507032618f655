#include "ops/ranks/texts.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "ops/runtime/hash.hpp"

namespace amil::ops {
namespace {

buffer<std::uint64_t> lengths_of(const text_list& texts) {
  buffer<std::uint64_t> lengths(texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) lengths[i] = texts[i].size();
  return lengths;
}

text_list texts_from(buffer<char> bytes, const buffer<std::uint64_t>& lengths) {
  text_list texts{std::move(bytes)};
  std::inclusive_scan(lengths.begin(), lengths.end(), std::back_inserter(texts.offsets));
  return texts;
}

}  // namespace

std::string broadcast(const ranks& team, std::string from_rank_zero) {
  if (team.count() == 1) return from_rank_zero;
  if (team.own() != 0) from_rank_zero.clear();
  const auto bytes = gather_items(team, from_rank_zero);
  return {bytes.begin(), bytes.end()};
}

std::vector<std::string> gather_texts(const ranks& team, std::vector<std::string> own) {
  if (team.count() == 1) return own;
  text_list texts;
  for (const std::string& text : own) texts.push_back(text);
  const auto bytes = gather_items(team, texts.bytes);
  texts = texts_from(bytes, gather_items(team, lengths_of(texts)));
  own.clear();
  for (std::size_t i = 0; i < texts.size(); ++i) own.emplace_back(texts[i]);
  return own;
}

text_list send_texts(const delivery& route, text_list texts) {
  if (route.ranks().count() == 1) return texts;
  const auto lengths = route.send(lengths_of(texts));
  buffer<std::uint64_t> order(texts.size());
  for (std::size_t i = 0; i < order.size(); ++i) order[route.places()[i]] = i;
  texts = make_texts(order.size(), [&](std::size_t place) { return texts[order[place]]; });
  parcels<char> bytes{std::move(texts.bytes), {}};
  std::size_t first = 0;
  for (const std::uint64_t count : route.sent()) {
    bytes.counts.push_back(texts.offsets[first + count] - texts.offsets[first]);
    first += count;
  }
  return texts_from(route.ranks().exchange(std::move(bytes)).items, lengths);
}

delivery by_hash(const ranks& team, const text_list& texts) {
  // The lower half is for the tables that the texts will go into.
  return {team, texts.size(), [&](std::size_t i) {
            return (hash_bytes(texts[i].data(), texts[i].size()) >> 32) % team.count();
          }};
}

text_list place_texts(const ranks& team, const shares& owners, text_list texts,
                      buffer<std::uint32_t> places) {
  const delivery to_owners(team, places.size(),
                           [&](std::size_t i) { return owners.owner(places[i]); });
  texts = send_texts(to_owners, std::move(texts));
  places = to_owners.send(std::move(places));
  constexpr std::uint32_t vacant = std::numeric_limits<std::uint32_t>::max();
  buffer<std::uint32_t> order(owners.count(), vacant);
  const std::uint64_t first = owners.first();
  bool in_place = places.size() == order.size();
  for (std::size_t i = 0; i < places.size(); ++i) {
    order[places[i] - first] = i;
    in_place &= places[i] - first == i;
  }
  if (in_place) return texts;
  return make_texts(order.size(), [&](std::size_t place) {
    return order[place] == vacant ? std::string_view() : texts[order[place]];
  });
}

text_list deal_texts(const ranks& team, const shares& owners, text_list texts) {
  buffer<std::uint32_t> places(texts.size());
  std::iota(places.begin(), places.end(), sum_before(team, texts.size()));
  return place_texts(team, owners, std::move(texts), std::move(places));
}

}  // namespace amil::ops
