// Numbers the distinct texts among many. Threads look texts up side by side, and take turns to add
// those that were missing, so the numbers depend on timing.
#pragma once

#include <cstdint>
#include <mutex>
#include <shared_mutex>
#include <span>
#include <string_view>

#include "ops/text/text_list.hpp"

namespace amil::ops {

class text_index {
 public:
  // Each text's number. Several threads may call it at once.
  buffer<std::uint32_t> add(const text_list& texts);

  std::size_t size() const { return size_; }
  // By their numbers.
  text_list texts() const;

 private:
  // Its text follows it, so a look-up misses the cache twice: for the slot, and for this.
  struct entry {
    std::string_view text() const { return {reinterpret_cast<const char*>(this + 1), size}; }

    std::uint32_t number;
    std::uint32_t size;
  };
  // The zero slot is vacant.
  struct alignas(8) slot {
    std::uint32_t hash;
    std::uint32_t place;  // In the arena.
  };
  struct search {
    std::uint32_t hash;
    std::uint32_t at;    // The slot that it has come to.
    std::uint32_t text;  // Its position in the batch.
  };
  class batch;

  std::uint32_t home_of(std::uint32_t hash) const { return hash * slots_.size() >> 32; }
  slot skip_others(search& one);
  const entry* find(search& one, std::string_view text);
  void look_up(const batch& texts, buffer<search>& missing, std::uint32_t* numbers);
  void insert(const batch& texts, std::span<search> missing, std::uint32_t* numbers);
  void make_room(std::size_t texts, std::size_t units);

  buffer<slot> slots_ = buffer<slot>(64, slot{});  // Open addressing, at most half full.
  buffer<entry> arena_ = buffer<entry>(64);        // In the order of the numbers, from place 1 on.
  alignas(64) std::shared_mutex growing_;
  alignas(64) std::mutex inserting_;
  std::size_t size_ = 0;
  std::size_t arena_used_ = 1;
};

}  // namespace amil::ops
