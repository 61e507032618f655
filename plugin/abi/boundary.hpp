// What it takes to cross from C: statuses in place of exceptions, and structs tagged with a size.
#pragma once

#include <amil/amil.h>
#include <fmt/format.h>

#include <new>
#include <stdexcept>

#include "ops/ranks/ranks.hpp"
#include "plugin/failure.hpp"

namespace amil::abi {

template <class Body>
amil_status guarded(amil_error* error, Body body) noexcept {
  const auto report = [&](amil_status status, const char* message) {
    if (error != nullptr) {
      *fmt::format_to_n(error->message, sizeof error->message - 1, "{}", message).out = '\0';
    }
    return status;
  };
  try {
    body();
    return report(AMIL_OK, "");
  } catch (const failure& cause) {
    return report(cause.status(), cause.what());
  } catch (const ops::communication_error& cause) {
    return report(AMIL_CALLBACK_FAILED, cause.what());
  } catch (const std::bad_alloc&) {
    return report(AMIL_OUT_OF_MEMORY, "There is not enough memory for this graph.");
  } catch (const std::length_error&) {
    return report(AMIL_OUT_OF_MEMORY, "There is not enough memory for this graph.");
  } catch (const std::exception& cause) {
    return report(AMIL_INTERNAL_ERROR, cause.what());
  } catch (...) {
    return report(AMIL_CALLBACK_FAILED, "A callback threw an exception.");
  }
}

template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) throw failure(AMIL_INVALID_INPUT, "`{}` is null.", name);
  return *pointer;
}

// No struct has grown yet, so a smaller size can only be a mistake. A larger one is a newer host's.
template <class Struct>
Struct& tagged(Struct* pointer, const char* name) {
  if (required(pointer, name).size >= sizeof(Struct)) return *pointer;
  throw failure(AMIL_INVALID_INPUT, "The `size` of `{}` is {}. Set it to the struct's sizeof, {}.",
                name, pointer->size, sizeof(Struct));
}

}  // namespace amil::abi
