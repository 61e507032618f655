// Counts terms, on one thread. Most words fit in eight bytes, and are found by comparing one
// integer.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

#include "ops/runtime/hash.hpp"
#include "ops/text/text_list.hpp"

namespace amil::input {

class term_counts {
 public:
  static constexpr std::uint32_t unknown = ~0U;

  // Terms hold no null. They are numbered as they first come.
  std::uint32_t add(std::string_view term, std::uint64_t count) {
    return add(term, key_of(term), count);
  }
  // Faster, where eight bytes can be read whatever the term's size.
  std::uint32_t add_padded(std::string_view term) {
    if (term.size() > sizeof(std::uint64_t)) return add(term, 1);
    std::uint64_t key = 0;
    std::memcpy(&key, term.data(), sizeof key);
    return add(term, key & ~std::uint64_t{0} >> (64 - 8 * term.size()), 1);
  }
  std::uint32_t find(std::string_view term) const {
    return slots_[slot_of(term, key_of(term))].number;
  }

  std::size_t size() const { return counts_.size(); }
  std::string_view term(std::size_t number) const { return terms_[number]; }
  std::uint64_t count(std::size_t number) const { return counts_[number]; }

 private:
  static_assert(std::endian::native == std::endian::little);

  struct slot {
    std::uint64_t key = 0;  // A short term's bytes, or a long one's hash.
    std::uint32_t size = 0;
    std::uint32_t number = unknown;
  };

  static std::uint64_t key_of(std::string_view term) {
    std::uint64_t key = 0;
    if (term.size() > sizeof key) return ops::hash_bytes(term.data(), term.size());
    term.copy(reinterpret_cast<char*>(&key), sizeof key);
    return key;
  }

  std::size_t slot_of(std::string_view term, std::uint64_t key) const {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    for (std::size_t at = (key ^ key >> 29) * golden_ratio >> 32;; ++at) {
      at &= slots_.size() - 1;
      const slot& held = slots_[at];
      const bool same = held.key == key && held.size == static_cast<std::uint32_t>(term.size());
      if (same && (term.size() <= sizeof key || terms_[held.number] == term)) return at;
      if (held.number == unknown) return at;
    }
  }

  std::uint32_t add(std::string_view term, std::uint64_t key, std::uint64_t count) {
    slot& held = slots_[slot_of(term, key)];
    if (held.number == unknown) return add_new(held, term, key, count);
    counts_[held.number] += count;
    return held.number;
  }

  // Apart, so that the usual case is short enough to be inlined.
  [[gnu::noinline]] std::uint32_t add_new(slot& held, std::string_view term, std::uint64_t key,
                                          std::uint64_t count) {
    held = {key, static_cast<std::uint32_t>(term.size()), static_cast<std::uint32_t>(size())};
    terms_.push_back(term);
    counts_.push_back(count);
    if (4 * size() > slots_.size()) grow();
    return size() - 1;
  }

  void grow() {
    for (const slot& held : std::exchange(slots_, std::vector<slot>(2 * slots_.size()))) {
      if (held.number != unknown) slots_[slot_of(terms_[held.number], held.key)] = held;
    }
  }

  std::vector<slot> slots_ = std::vector<slot>(64);
  ops::text_list terms_;
  std::vector<std::uint64_t> counts_;
};

}  // namespace amil::input
