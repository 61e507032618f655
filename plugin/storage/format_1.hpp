// What a model of format version 1 leaves unsaid. With that, it is a model like any other.
#pragma once

#include <optional>
#include <string>

#include "plugin/training/state.hpp"

namespace amil::storage::format_1 {

// The recipe that it was made by, and what that was estimated from.
void complete(const training::state& model, views::preparation& prepared);

// The value to fill a tensor with, if the file may lack it.
std::optional<float> filling_of(const std::string& tensor, bool is_empty, bool spectral);

}  // namespace amil::storage::format_1
