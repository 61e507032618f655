// Keeps the latest epoch's model, and writes it now and then and when a signal ends the job.
#pragma once

#include "adapters/cli/process/logger.hpp"
#include "adapters/cli/process/signals.hpp"
#include "ops/runtime/stopwatch.hpp"

#include <amil/options.hpp>

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

namespace amil::cli {

// What an earlier run left at `path`, if anything. `origin` is this run's `origin_line`.
std::optional<model> load_checkpoint(const std::filesystem::path& path, const std::string& origin);

failure checkpoint_refused(const std::filesystem::path& path, const std::string& cause);

class checkpoint_writer {
 public:
  checkpoint_writer(std::filesystem::path path, double interval_seconds, std::string metadata,
                    const logger& log);

  void keep(model latest);
  // The first epoch is saved too, because it holds the prepared attributes' basis.
  void save_if_due(const epoch& done);

 private:
  void save_unsaved();
  std::string save_for_signal();

  std::filesystem::path path_;
  double interval_seconds_;
  std::string metadata_;
  const logger& log_;
  std::mutex mutex_;
  std::optional<model> unsaved_;
  std::optional<std::uint64_t> saved_epoch_;
  bool tried_ = false;
  ops::stopwatch since_saving_;
  before_ending on_signal_;  // Last: it may run as soon as it exists.
};

}  // namespace amil::cli
