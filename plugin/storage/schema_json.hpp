// A schema as a model file holds it. docs/model_file.md describes the fields.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "plugin/input/columns/schema.hpp"

namespace amil::storage {

std::string schema_to_json(const input::schema& columns);
// `width` is the number of attributes that the model expects.
std::shared_ptr<const input::schema> schema_from_json(const std::string& text, std::size_t width);

// In format 1, the command and dynamic_properties each kept their columns in the host's metadata.
// Null for any other host's text.
std::shared_ptr<const input::schema> schema_from_format_1(const std::string& host_metadata,
                                                          std::size_t width);

}  // namespace amil::storage
