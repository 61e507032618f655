#include "ops/text/text_index.hpp"

#include <array>
#include <cstring>
#include <mutex>
#include <new>
#include <numeric>
#include <stdexcept>

#include "ops/ranks/texts.hpp"
#include "ops/runtime/hash.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::ops {
namespace {

constexpr std::size_t shard_count = 128;

std::uint64_t hash_of(std::string_view text) { return hash_bytes(text.data(), text.size()); }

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

// Open addressing. An entry and its text lie together, so a look-up misses the cache twice at most.
struct alignas(64) text_index::shard {
  struct slot {
    std::uint32_t tag = 0;
    std::uint32_t place = 0;  // in the arena, in units of 8 bytes; 0 if vacant
  };

  slot& home(std::uint32_t tag) { return slots[tag & (slots.size() - 1)]; }
  slot* after(slot* current) { return current == &slots.back() ? slots.data() : current + 1; }
  const entry& at(const slot& held) const {
    return *reinterpret_cast<const entry*>(arena.data() + 8 * std::size_t{held.place});
  }

  // The first slot from `from` on that is vacant or has the tag.
  slot* probe(slot* from, std::uint32_t tag) {
    while (from->place != 0 && from->tag != tag) from = after(from);
    return from;
  }

  void grow() {
    const auto old = std::exchange(slots, std::vector<slot>(2 * slots.size()));
    for (const slot& held : old) {
      if (held.place == 0) continue;
      slot* free = &home(held.tag);
      while (free->place != 0) free = after(free);
      *free = held;
    }
  }

  // A new entry has a count of 0.
  entry& find_or_add(std::uint32_t tag, std::string_view text) {
    if (2 * used >= slots.size()) grow();
    slot* found = probe(&home(tag), tag);
    while (found->place != 0 && !same_text(at(*found).text(), text)) {
      found = probe(after(found), tag);
    }
    if (found->place != 0) return const_cast<entry&>(at(*found));
    const std::size_t start = arena.size();
    arena.resize(start + sizeof(entry) + 8 * ceil_div(text.size(), 8));
    text.copy(arena.data() + start + sizeof(entry), text.size());
    *found = {tag, static_cast<std::uint32_t>(start / 8)};
    ++used;
    return *new (arena.data() + start) entry{~0UL, 0, 0, static_cast<std::uint32_t>(text.size())};
  }

  std::mutex guard;
  std::vector<slot> slots = std::vector<slot>(4);
  std::vector<char> arena = std::vector<char>(64);
  std::size_t used = 0;
};

text_index::text_index(const ops::ranks& ranks, std::uint64_t count_limit)
    : ranks_(ranks), count_limit_(count_limit), shards_(shard_count) {}
text_index::~text_index() = default;

void text_index::insert(const text_list& texts, std::size_t first,
                        std::span<const std::uint64_t> positions, std::uint32_t* codes) {
  struct key {
    std::uint32_t tag;
    std::uint32_t index;
  };
  buffer<std::uint64_t> hashes(positions.size());
  std::array<std::uint32_t, shard_count + 1> starts{};
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    hashes[i] = hash_of(texts[first + i]);
    ++starts[hashes[i] % shard_count + 1];
  }
  std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
  buffer<key> keys(hashes.size());
  auto next = starts;
  for (std::uint32_t i = 0; i < hashes.size(); ++i) {
    keys[next[hashes[i] % shard_count]++] = {static_cast<std::uint32_t>(hashes[i] >> 32), i};
  }

  const auto insert_keys = [&](shard& part, std::span<const key> own) {
    for (const key& each : own) {
      __builtin_prefetch(&part.home(each.tag));
      __builtin_prefetch(&texts.offsets[first + each.index]);
    }
    for (const key& each : own) {
      const entry* likely = &part.at(*part.probe(&part.home(each.tag), each.tag));
      __builtin_prefetch(texts[first + each.index].data());
      __builtin_prefetch(likely);
      __builtin_prefetch(reinterpret_cast<const char*>(likely + 1) + 15);
    }
    for (const key& each : own) {
      entry& found = part.find_or_add(each.tag, texts[first + each.index]);
      if (found.count == 0) found.number = size_++;
      if (found.count < count_limit_) ++found.count;
      if (positions[each.index] < found.first) found.first = positions[each.index];
      codes[each.index] = found.number * ranks_.count() + ranks_.own();
    }
  };
  // Shards that are busy wait for a second turn.
  std::array<bool, shard_count> done{};
  for (std::size_t turn = 0; turn < 2 * shard_count && !hashes.empty(); ++turn) {
    const std::size_t index = (turn + hashes[0] % shard_count) % shard_count;
    if (done[index] || starts[index] == starts[index + 1]) continue;
    std::unique_lock lock(shards_[index].guard, std::try_to_lock);
    if (!lock && turn < shard_count) continue;
    if (!lock) lock.lock();
    insert_keys(shards_[index], {keys.data() + starts[index], keys.data() + starts[index + 1]});
    done[index] = true;
  }
  if (size_ > ~std::uint32_t{0} / ranks_.count()) {
    throw std::length_error("There are more distinct texts than 32-bit codes.");
  }
}

buffer<std::uint32_t> text_index::add(const text_list& texts, buffer<std::uint64_t> positions) {
  const delivery to_holders(ranks_, texts.size(), [&](std::size_t i) {
    return static_cast<std::uint32_t>(hash_of(texts[i])) / shard_count % ranks_.count();
  });
  const text_list received = ranks_.count() > 1 ? send_texts(to_holders, texts) : text_list();
  const text_list& own = ranks_.count() > 1 ? received : texts;
  positions = to_holders.send(std::move(positions));
  buffer<std::uint32_t> codes(own.size());
  parallel_blocks(own.size(), light_block, [&](std::size_t from, std::size_t length) {
    insert(own, from, std::span(positions).subspan(from, length), codes.data() + from);
  });
  return to_holders.answer(std::move(codes));
}

buffer<std::uint32_t> text_index::add(const text_list& texts, std::uint64_t first_position) {
  buffer<std::uint64_t> positions(texts.size());
  std::iota(positions.begin(), positions.end(), first_position);
  return add(texts, std::move(positions));
}

std::vector<const text_index::entry*> text_index::entries() const {
  std::vector<const entry*> all(size_);
  parallel_for(shard_count, [&](std::size_t index) {
    const shard& part = shards_[index];
    for (const shard::slot& held : part.slots) {
      if (held.place != 0) all[part.at(held).number] = &part.at(held);
    }
  });
  return all;
}

}  // namespace amil::ops
