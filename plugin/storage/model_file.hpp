// A model as a safetensors file. docs/model_file.md describes the format.
#pragma once

#include <string_view>

#include "plugin/storage/safetensors.hpp"
#include "plugin/training/state.hpp"

namespace amil::storage {

// Every later release must open every earlier version.
constexpr std::uint64_t format_version = 3;

void save(const training::state& model, const byte_sink& write);
amil_model load(std::string_view bytes);

// Refuses what is not UTF-8, which a safetensors header cannot hold.
void set_metadata(training::state& model, std::string text);

}  // namespace amil::storage
