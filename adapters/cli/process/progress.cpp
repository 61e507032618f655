#include "adapters/cli/process/progress.hpp"

#include "adapters/cli/process/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace amil::cli {
namespace {

constexpr std::uint64_t bar_width = 30;
constexpr double redraw_seconds = 0.1;
constexpr std::uint64_t log_lines = 10;
constexpr double longest_silence_seconds = 30;

// The game's losses say little one by one. --report has them all.
std::string epoch_line(const epoch& done) {
  const auto loss = done.losses.find("topology");
  return fmt::format(
      "Epoch {}/{}{}", done.number, done.last,
      loss != done.losses.end() ? fmt::format(": topology loss {:.4f}", loss->second) : "");
}

}  // namespace

void progress::show(const epoch& done) {
  ++epochs_;
  seconds_ += done.seconds;
  const std::uint64_t remaining = done.last - done.number;
  const std::string left = duration_text(seconds_ / epochs_ * remaining);
  const double silent = seconds_ - shown_at_;

  if (remaining == 0) {
    log_.note(epoch_line(done));
    log_.status("Embedding the vertices...");
  } else if (log_.shows_status()) {
    if (epochs_ > 1 && silent < redraw_seconds) return;
    const std::string filled(bar_width * done.number / done.last, '#');
    log_.status(fmt::format("Training [{:-<{}}] {}/{}, {} left", filled, bar_width, done.number,
                            done.last, left));
  } else {
    const bool milestone = done.number % std::max<std::uint64_t>(1, done.last / log_lines) == 0;
    if (epochs_ > 1 && !milestone && silent < longest_silence_seconds) return;
    log_.note(fmt::format("{}, {} left", epoch_line(done), left));
  }
  shown_at_ = seconds_;
}

void stage_progress::show(std::string_view stage, double share) {
  if (stage != stage_ || share == 0) {
    stage_ = stage;
    clock_.lap();
    shown_at_ = 0;
    log_.status(stage_ + "...");
  }
  if (share >= 1) return log_.status("");
  const double seconds = clock_.seconds();
  // Each line of a log waits twice as long as the last.
  const double pause =
      log_.shows_status() ? redraw_seconds : std::clamp(shown_at_, 1.0, longest_silence_seconds);
  if (share <= 0 || seconds - shown_at_ < pause) return;
  shown_at_ = seconds;
  const std::string left = duration_text(seconds * (1 - share) / share);
  if (log_.shows_status()) {
    const std::string filled(static_cast<std::size_t>(bar_width * share), '#');
    log_.status(fmt::format("{} [{:-<{}}] {} left", stage, filled, bar_width, left));
  } else {
    log_.note(fmt::format("{}: {:.0f}%, {} left", stage, 100 * share, left));
  }
}

}  // namespace amil::cli
