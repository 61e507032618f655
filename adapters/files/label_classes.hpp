#pragma once

#include "adapters/files/labels.hpp"
#include "ops/ranks/ranks.hpp"

namespace amil::files {

// Numbers the distinct labels of all ranks.
vertex_labels classes_of(const ops::ranks& ranks, const text_list& labels);

}  // namespace amil::files
