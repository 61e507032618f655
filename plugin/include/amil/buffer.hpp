// A vector for large arrays of numbers, whose cost is mostly that of touching their pages.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <vector>

namespace amil::detail {

template <class T>
struct buffer_allocator {
  using value_type = T;
  static constexpr std::size_t cache_line = 64;
  static constexpr std::size_t huge_page = std::size_t{2} << 20;

  buffer_allocator() = default;
  template <class Other>
  explicit buffer_allocator(const buffer_allocator<Other>&) noexcept {}

  T* allocate(std::size_t count) {
    void* block = ::operator new(count * sizeof(T), alignment_for(count));
    if (is_large(count)) madvise(block, count * sizeof(T), MADV_HUGEPAGE);  // Only a hint.
    return static_cast<T*>(block);
  }
  void deallocate(T* block, std::size_t count) noexcept {
    ::operator delete(block, alignment_for(count));
  }

  // Resizing writes nothing, so pages are first touched by the threads that fill them.
  void construct(T* place) { ::new (place) T; }

  friend bool operator==(buffer_allocator, buffer_allocator) noexcept { return true; }
  friend bool operator!=(buffer_allocator, buffer_allocator) noexcept { return false; }

 private:
  static bool is_large(std::size_t count) { return count * sizeof(T) >= huge_page; }
  static std::align_val_t alignment_for(std::size_t count) {
    return std::align_val_t{is_large(count) ? huge_page : cache_line};
  }
};

template <class T>
using buffer = std::vector<T, buffer_allocator<T>>;

}  // namespace amil::detail
