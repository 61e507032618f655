// Arrays that start unwritten, so that the threads that fill them also fault their pages in.
#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace amil::ops {

// Aligned to a cache line. Large blocks ask for huge pages: random gathers are bound by the TLB.
void* allocate_bytes(std::size_t bytes);
void free_bytes(void* block, std::size_t bytes) noexcept;

template <class T>
struct unwritten_allocator {
  using value_type = T;

  unwritten_allocator() = default;
  template <class Other>
  unwritten_allocator(const unwritten_allocator<Other>&) noexcept {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_bytes(count * sizeof(T))); }
  void deallocate(T* block, std::size_t count) noexcept { free_bytes(block, count * sizeof(T)); }

  template <class... Arguments>
  void construct(T* place, Arguments&&... arguments) {
    if constexpr (sizeof...(arguments) == 0) {
      ::new (place) T;
    } else {
      ::new (place) T(std::forward<Arguments>(arguments)...);
    }
  }

  bool operator==(const unwritten_allocator&) const = default;
};

template <class T>
using buffer = std::vector<T, unwritten_allocator<T>>;

}  // namespace amil::ops
