#pragma once

#include <span>

#include "adapters/files/attribute_rows.hpp"
#include "adapters/files/columns/encoding.hpp"
#include "adapters/files/columns/table_cells.hpp"

namespace amil::files {

// The attributes of this rank's rows. `sources` has the table's column for each of the encoding's.
// An unknown category or word sets no attribute. May take the numbers out of `cells`.
attribute_rows encode_rows(table_cells& cells, const table_encoding& encoding,
                           std::span<const std::size_t> sources);

}  // namespace amil::files
