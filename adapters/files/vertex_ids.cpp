#include "adapters/files/vertex_ids.hpp"

#include "adapters/files/text/cells.hpp"

namespace amil::files {

std::optional<std::size_t> vertex_ids::find(std::string_view id) const {
  if (!texts_) {
    const auto number = canonical_integer(id);
    if (!number || *number < first_ || *number - first_ >= count_) return std::nullopt;
    return *number - first_;
  }
  for (std::size_t row = 0; row < count_; ++row) {
    if ((*texts_)[row] == id) return row;
  }
  return std::nullopt;
}

}  // namespace amil::files
