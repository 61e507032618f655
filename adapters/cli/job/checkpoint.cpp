#include "adapters/cli/job/checkpoint.hpp"

#include "adapters/cli/job/saved_model.hpp"
#include "plugin/storage/whole_file.hpp"

#include <fmt/format.h>

#include <utility>

namespace amil::cli {
namespace {

constexpr const char* refusal_advice =
    "It is left as it is: delete it, or give --checkpoint another file.";

}  // namespace

failure checkpoint_refused(const std::filesystem::path& path, const std::string& cause) {
  return {exit_code::checkpoint, fmt::format("{}: {}\n{}", path.string(), cause, refusal_advice)};
}

std::optional<model> load_checkpoint(const std::filesystem::path& path, const std::string& origin) {
  // An empty file is what mktemp leaves, and holds no work.
  if (!std::filesystem::exists(path) || std::filesystem::file_size(path) == 0) return std::nullopt;
  try {
    model found = model::load(path);
    if (recorded_origin(found) == origin) return found;
  } catch (const amil::error& cause) {
    if (cause.status() != AMIL_INVALID_MODEL) throw;
    throw failure(exit_code::checkpoint, fmt::format("{}\n{}", cause.what(), refusal_advice));
  }
  throw checkpoint_refused(path, "The checkpoint is from a run with another --warm-start.");
}

checkpoint_writer::checkpoint_writer(std::filesystem::path path, double interval_seconds,
                                     std::string metadata, const logger& log)
    : path_(std::move(path)),
      interval_seconds_(interval_seconds),
      metadata_(std::move(metadata)),
      log_(log),
      on_signal_([this] { return save_for_signal(); }) {}

void checkpoint_writer::keep(model latest) {
  yield_to_signal();
  const std::lock_guard lock(mutex_);
  unsaved_ = std::move(latest);
}

void checkpoint_writer::save_if_due(const epoch& done) {
  const bool first = !std::exchange(tried_, true);
  if (!first && done.number != done.last && since_saving_.seconds() < interval_seconds_) return;
  try {
    const std::lock_guard lock(mutex_);
    save_unsaved();
  } catch (const storage::write_error& cause) {
    // Giving up now would lose the very work that the checkpoint is there to protect.
    log_.warn(fmt::format("{} Training goes on without this checkpoint.", cause.what()));
  }
  since_saving_.lap();
}

void checkpoint_writer::save_unsaved() {
  if (!unsaved_) return;
  save_model(*unsaved_, metadata_, path_);
  saved_epoch_ = unsaved_->summary().epochs;
  unsaved_.reset();
}

std::string checkpoint_writer::save_for_signal() try {
  const std::lock_guard lock(mutex_);
  save_unsaved();
  if (!saved_epoch_) return "No new epoch had finished, so there was nothing to save.";
  return fmt::format("Epoch {} is saved in {}: run the same command again to go on.", *saved_epoch_,
                     path_.string());
} catch (const std::exception& cause) {
  return fmt::format("The checkpoint was not saved. {}", cause.what());
}

}  // namespace amil::cli
