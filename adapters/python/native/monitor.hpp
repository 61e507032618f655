// What the thread that works shares with the one that waits. Neither needs the GIL for it.
#pragma once

#include <amil/options.hpp>

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <utility>

namespace amil::python {

using settings = std::map<std::string, std::string>;

class monitor {
 public:
  void cancel() { cancelled_ = true; }

  std::pair<std::string, double> progress() const {
    const std::scoped_lock lock(mutex_);
    return progress_;
  }

  // Throws once the work is cancelled.
  void report(const char* stage, double share = 0) {
    if (cancelled_) throw error(AMIL_CANCELLED, "The call was cancelled.");
    const std::scoped_lock lock(mutex_);
    progress_ = {stage, share};
  }

  // Options under which the library tells its progress here, and stops when asked.
  options watching(const settings& given) {
    options watched;
    for (const auto& [name, value] : given) watched.set(name, value);
    watched.cancelled = [this] { return cancelled_.load(); };
    watched.on_epoch = [this](const epoch& done) {
      const double share = static_cast<double>(done.number) / static_cast<double>(done.last);
      share < 1 ? report("Training", share) : report("Embedding");
      return true;
    };
    return watched;
  }

 private:
  std::atomic<bool> cancelled_ = false;
  mutable std::mutex mutex_;
  std::pair<std::string, double> progress_;
};

// The value in force, as the library reads it.
inline std::uint64_t whole_option(const options& given, const char* name) {
  const library linked = library::linked();
  return std::stoull(linked->options_get(checked(given, linked).get(), name));
}

}  // namespace amil::python
