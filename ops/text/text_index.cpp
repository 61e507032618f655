#include "ops/text/text_index.hpp"

#include <atomic>
#include <bit>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "ops/runtime/hash.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::ops {
namespace {

// Enough to pay for the locks.
constexpr std::size_t texts_per_batch = 4096;
// So many look-ups take as long as one load from memory.
constexpr std::size_t texts_ahead = 24;

// Of the arena, for an entry and its text.
std::size_t units_for(std::size_t bytes) { return 1 + ceil_div(bytes, 8); }

// Ids are short, and a call to memcmp took a fifth of the time of a look-up.
bool same_text(std::string_view left, std::string_view right) {
  const std::size_t size = left.size();
  if (size != right.size()) return false;
  const auto same_at = [&]<class Word>(std::size_t offset, Word) {
    return std::memcmp(left.data() + offset, right.data() + offset, sizeof(Word)) == 0;
  };
  if (size >= 8 && size <= 16) return same_at(0, 0UL) && same_at(size - 8, 0UL);
  if (size >= 4 && size < 8) return same_at(0, 0U) && same_at(size - 4, 0U);
  return left == right;
}

}  // namespace

class text_index::batch {
 public:
  batch(const text_list& texts, std::size_t first, std::size_t count)
      : bytes_(texts.bytes.data()), offsets_(texts.offsets.data() + first), count_(count) {}

  std::size_t size() const { return count_; }
  std::string_view operator[](std::size_t i) const {
    return {bytes_ + offsets_[i], offsets_[i + 1] - offsets_[i]};
  }

 private:
  const char* bytes_;
  const std::uint64_t* offsets_;
  std::size_t count_;
};

// Moves on to the first slot that is vacant or has the same hash.
inline text_index::slot text_index::skip_others(search& one) {
  for (;; one.at = (one.at + 1) & (slots_.size() - 1)) {
    const slot held = std::atomic_ref(slots_[one.at]).load(std::memory_order_acquire);
    if (held.hash == one.hash || held.place == 0) return held;
  }
}

// Null if it ends at a vacant slot.
inline const text_index::entry* text_index::find(search& one, std::string_view text) {
  for (;; one.at = (one.at + 1) & (slots_.size() - 1)) {
    const slot held = skip_others(one);
    if (held.place == 0) return nullptr;
    if (same_text(arena_[held.place].text(), text)) return &arena_[held.place];
  }
}

// A pipeline: one text's slot is fetched, an earlier one's entry, and a yet earlier one is
// compared.
void text_index::look_up(const batch& texts, buffer<search>& missing, std::uint32_t* numbers) {
  missing.resize(texts.size());
  search* const searches = missing.data();
  std::size_t misses = 0;
  const std::shared_lock lock(growing_);
  for (std::size_t step = 0; step < texts.size() + 2 * texts_ahead; ++step) {
    if (const std::size_t i = step; i < texts.size()) {
      const auto hash = static_cast<std::uint32_t>(hash_bytes(texts[i].data(), texts[i].size()));
      searches[i] = {hash, home_of(hash), static_cast<std::uint32_t>(i)};
      __builtin_prefetch(&slots_[searches[i].at]);
    }
    if (const std::size_t i = step - texts_ahead; i < texts.size()) {
      const entry* likely = &arena_[skip_others(searches[i]).place];
      __builtin_prefetch(likely);
      __builtin_prefetch(likely + units_for(texts[i].size()) - 1);
    }
    if (const std::size_t i = step - 2 * texts_ahead; i < texts.size()) {
      if (const entry* found = find(searches[i], texts[i])) {
        numbers[i] = found->number;
      } else {
        searches[misses++] = searches[i];
      }
    }
  }
  missing.resize(misses);
}

void text_index::insert(const batch& texts, std::span<search> missing, std::uint32_t* numbers) {
  std::size_t units = 0;
  for (const search& one : missing) units += units_for(texts[one.text].size());
  const std::scoped_lock lock(inserting_);
  make_room(missing.size(), units);
  for (search& one : missing) {
    const std::string_view text = texts[one.text];
    one.at = home_of(one.hash);  // The table may have grown.
    if (const entry* found = find(one, text)) {
      numbers[one.text] = found->number;
      continue;
    }
    const auto place = static_cast<std::uint32_t>(arena_used_);
    arena_used_ += units_for(text.size());
    numbers[one.text] = size_++;
    arena_[place] = {numbers[one.text], static_cast<std::uint32_t>(text.size())};
    text.copy(reinterpret_cast<char*>(&arena_[place] + 1), text.size());
    std::atomic_ref(slots_[one.at]).store({one.hash, place}, std::memory_order_release);
  }
}

void text_index::make_room(std::size_t texts, std::size_t units) {
  // A text that is not empty takes two units or more, so this bounds the slots too.
  if (arena_used_ + units > UINT32_MAX) {
    throw std::length_error("The distinct texts take more than 32 GiB.");
  }
  const std::size_t slots = std::bit_ceil(2 * (size_ + texts));
  if (arena_used_ + units <= arena_.size() && slots <= slots_.size()) return;
  const std::scoped_lock lock(growing_);
  if (arena_used_ + units > arena_.size()) {
    buffer<entry> larger(4 * (arena_used_ + units));  // Its pages cost nothing until written.
    std::copy(&arena_[1], arena_.data() + arena_used_, &larger[1]);
    arena_ = std::move(larger);
  }
  if (slots <= slots_.size()) return;
  for (const slot held : std::exchange(slots_, buffer<slot>(slots, slot{}))) {
    if (held.place == 0) continue;
    std::size_t at = home_of(held.hash);
    while (slots_[at].place != 0) at = (at + 1) & (slots - 1);
    slots_[at] = held;
  }
}

buffer<std::uint32_t> text_index::add(const text_list& texts) {
  buffer<std::uint32_t> numbers(texts.size());
  parallel_blocks(texts.size(), light_block, [&](std::size_t first, std::size_t count) {
    buffer<search> missing;
    for (std::size_t from = first; from < first + count; from += texts_per_batch) {
      const batch some(texts, from, std::min(texts_per_batch, first + count - from));
      look_up(some, missing, &numbers[from]);
      if (!missing.empty()) insert(some, missing, &numbers[from]);
    }
  });
  return numbers;
}

text_list text_index::texts() const {
  text_list all;
  all.offsets.reserve(size_ + 1);
  all.bytes.reserve(sizeof(entry) * (arena_used_ - size_));
  for (std::size_t place = 1; place < arena_used_; place += units_for(arena_[place].size)) {
    all.push_back(arena_[place].text());
  }
  return all;
}

}  // namespace amil::ops
