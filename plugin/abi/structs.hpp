// Structs that grow at their ends. The `size` of a host's says how much of it there is.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "plugin/failure.hpp"

namespace amil::abi {

template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) throw failure(AMIL_INVALID_INPUT, "`{}` is null.", name);
  return *pointer;
}

// C lets a host put any int in an enum, which C++ must not read as that enum.
template <class Enum>
bool is_at_most(const Enum& given, Enum last) {
  unsigned value = 0;
  std::memcpy(&value, &given, sizeof value);
  return value <= static_cast<unsigned>(last);
}

// The bytes that the host's struct and this release's have in common.
template <class Struct>
std::size_t shared_size(const Struct* given, const char* name) {
  const std::size_t size = required(given, name).size;
  constexpr std::size_t beyond_any_struct = 4096;
  if (size > sizeof size && size % alignof(Struct) == 0 && size < beyond_any_struct) {
    return std::min(size, sizeof(Struct));
  }
  throw failure(AMIL_INVALID_INPUT, "The `size` of `{}` is {}. Set it to the struct's sizeof, {}.",
                name, size, sizeof(Struct));
}

// A host's struct as this release knows it: an older one's is followed by zeros.
template <class Struct>
Struct read_struct(const Struct* given, const char* name) {
  Struct known{};
  const std::size_t shared = shared_size(given, name);
  std::memcpy(&known, given, shared);
  const auto* bytes = reinterpret_cast<const char*>(given);
  if (std::any_of(bytes + shared, bytes + given->size, [](char byte) { return byte != 0; })) {
    throw failure(AMIL_INVALID_INPUT,
                  "`{}` uses a field that this libamil.so does not know. Upgrade the library.",
                  name);
  }
  known.size = sizeof(Struct);
  return known;
}

// Gives the host as much of a result as its struct has room for.
template <class Struct>
void write_struct(Struct result, Struct* out, const char* name) {
  const std::size_t shared = shared_size(out, name);
  result.size = out->size;
  std::memcpy(out, &result, shared);
}

}  // namespace amil::abi
