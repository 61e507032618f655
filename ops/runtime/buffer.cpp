#include "ops/runtime/buffer.hpp"

#include <sys/mman.h>

namespace amil::ops {
namespace {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes >= huge_page_bytes ? huge_page_bytes : cache_line_bytes};
}

}  // namespace

void* allocate_bytes(std::size_t bytes) {
  void* block = ::operator new(bytes, alignment_for(bytes));
  if (bytes >= huge_page_bytes) madvise(block, bytes, MADV_HUGEPAGE);  // Only a hint.
  return block;
}

void free_bytes(void* block, std::size_t bytes) noexcept {
  ::operator delete(block, alignment_for(bytes));
}

}  // namespace amil::ops
