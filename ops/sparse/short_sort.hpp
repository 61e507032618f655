#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>

namespace amil::ops {

// Sorts by a 32-bit key, and is fastest for a row's few entries. Comparison sorts mispredict at
// every other step, and counting the smaller keys has no branch.
template <class Item, class Key = std::identity>
void short_sort(std::span<Item> items, Key key = {}) {
  using lanes [[gnu::vector_size(16)]] = std::int32_t;
  constexpr std::uint32_t most = 32;
  if (items.size() < 2) return;
  if (items.size() > most) return void(std::ranges::sort(items, {}, key));
  std::array<std::int32_t, most> keys{};
  std::array<Item, most> given;  // NOLINT(*-member-init): filled as far as it is read.
  std::uint32_t bits = 0;
  for (std::uint32_t i = 0; i < items.size(); ++i) {
    given[i] = items[i];
    bits |= std::invoke(key, items[i]);
    keys[i] = static_cast<std::int32_t>(std::invoke(key, items[i]) * most + i);  // No two alike.
  }
  if (bits > INT32_MAX / most) return void(std::ranges::sort(items, {}, key));
  std::array<std::int32_t, most> places{};
  for (std::size_t i = 0; i < items.size(); i += 8) {
    std::array<lanes, 2> own{};
    std::array<lanes, 2> smaller{};
    std::memcpy(own.data(), &keys[i], sizeof own);
    for (std::size_t j = 0; j < items.size(); ++j) {
      smaller[0] -= keys[j] < own[0];
      smaller[1] -= keys[j] < own[1];
    }
    std::memcpy(&places[i], smaller.data(), sizeof smaller);
  }
  for (std::size_t i = 0; i < items.size(); ++i) items[places[i]] = given[i];
}

}  // namespace amil::ops
