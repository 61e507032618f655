#include "ops/buffer.hpp"

#include <sys/mman.h>

namespace amil::ops {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t huge_page = std::size_t{2} << 20;

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes >= huge_page ? huge_page : cache_line};
}

}  // namespace

void* allocate_bytes(std::size_t bytes) {
  void* block = ::operator new(bytes, alignment_for(bytes));
  if (bytes >= huge_page) madvise(block, bytes, MADV_HUGEPAGE);  // Only a hint: it may fail.
  return block;
}

void free_bytes(void* block, std::size_t bytes) noexcept {
  ::operator delete(block, alignment_for(bytes));
}

}  // namespace amil::ops
