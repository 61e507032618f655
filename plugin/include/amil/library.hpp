// The function table as a C++ value, and the translation of failures in both directions.
#pragma once

#include <amil/amil.h>

#include <exception>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>

namespace amil {

class error : public std::runtime_error {
 public:
  error(amil_status status, const std::string& message)
      : std::runtime_error(message), status_(status) {}
  amil_status status() const noexcept { return status_; }

 private:
  amil_status status_;
};

// A zeroed C struct with its size filled in.
template <class Struct>
Struct sized() {
  Struct value{};
  value.size = sizeof(Struct);
  return value;
}

// A function table, and whatever keeps its shared library loaded.
class library {
 public:
  explicit library(const amil_api* api, std::shared_ptr<const void> owner = nullptr)
      : api_(api), owner_(std::move(owner)) {
    if (api_ == nullptr) {
      throw error(AMIL_INTERNAL_ERROR, "libamil.so is older than this program's headers.");
    }
  }

  // Only a program that reaches this function has to link against libamil.so.
  static library linked() { return library(amil_plugin_api(AMIL_API_VERSION)); }

  const amil_api* table() const noexcept { return api_; }
  // For the functions that every release has. Reach later ones through `entry` or `call`.
  const amil_api* operator->() const noexcept { return api_; }

  // A function of the table. Throws if the library is so old that its table ends before it.
  template <class Function>
  Function entry(Function amil_api::*function) const {
    static const amil_api layout{};
    const auto offset =
        reinterpret_cast<const char*>(&(layout.*function)) - reinterpret_cast<const char*>(&layout);
    if (static_cast<std::size_t>(offset) + sizeof(Function) <= api_->size) return api_->*function;
    throw error(AMIL_INTERNAL_ERROR,
                std::string("libamil.so is release ") + api_->release +
                    ", which lacks a function that this call needs. Upgrade it.");
  }

  // Calls a function of the table, and throws what it reports.
  template <class Function, class... Arguments>
  void call(Function amil_api::*function, Arguments... arguments) const {
    amil_error cause{};
    const amil_status status = entry(function)(arguments..., &cause);
    if (status != AMIL_OK) throw error(status, cause.message);
  }

  // Takes over a handle. The library stays loaded for as long as the handle lives.
  template <class Handle>
  std::shared_ptr<Handle> own(Handle* handle, void (*amil_api::*destroy)(Handle*)) const {
    return {handle, [self = *this, release = entry(destroy)](Handle* owned) { release(owned); }};
  }

 private:
  const amil_api* api_;
  std::shared_ptr<const void> owner_;
};

// Carries a callback's exception around the C interface, which it must not cross.
class exception_relay {
 public:
  // Returns 0, or 1 if `callback` threw. Safe on several threads at once.
  template <class Callback>
  int guard(Callback&& callback) noexcept {
    try {
      std::forward<Callback>(callback)();
      return 0;
    } catch (...) {
      const std::lock_guard<std::mutex> lock(mutex_);
      if (!first_) first_ = std::current_exception();
      return 1;
    }
  }

  // Runs `call`. A callback's exception wins over the failure that the library made of it.
  template <class Call>
  void around(Call&& call) {
    guard(std::forward<Call>(call));
    if (first_) std::rethrow_exception(std::exchange(first_, nullptr));
  }

 private:
  std::mutex mutex_;
  std::exception_ptr first_;
};

}  // namespace amil
