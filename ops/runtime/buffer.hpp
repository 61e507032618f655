// Arrays that start unwritten and, if large, sit in huge pages: random gathers are bound by the
// TLB.
#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace amil::ops {

constexpr std::size_t cache_line_bytes = 64;

// Aligned to a cache line at least. Throws std::bad_alloc.
void* allocate_bytes(std::size_t bytes);
void free_bytes(void* block, std::size_t bytes) noexcept;

template <class T>
struct buffer_allocator {
  using value_type = T;

  buffer_allocator() = default;
  template <class Other>
  explicit buffer_allocator(const buffer_allocator<Other>&) noexcept {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_bytes(count * sizeof(T))); }
  void deallocate(T* block, std::size_t count) noexcept { free_bytes(block, count * sizeof(T)); }

  // Resizing writes nothing, so pages are first touched by the threads that fill them.
  void construct(T* place) { ::new (place) T; }

  bool operator==(const buffer_allocator&) const = default;
};

template <class T>
using buffer = std::vector<T, buffer_allocator<T>>;

}  // namespace amil::ops
