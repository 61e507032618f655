// What it takes to cross from C: statuses in place of exceptions.
#pragma once

#include <amil/c/basics.h>
#include <fmt/format.h>

#include <new>
#include <stdexcept>

#include "ops/ranks/ranks.hpp"
#include "plugin/abi/structs.hpp"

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

// Makes a handle for the host, which finds null there after a failure.
template <class Handle, class Make>
amil_status create(Handle** out, amil_error* error, Make make) {
  return guarded(error, [&] {
    required(out, "the place for the new handle") = nullptr;
    *out = new Handle{make()};
  });
}

}  // namespace amil::abi
