#include "adapters/cli/process/logger.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <string>

namespace amil::cli {
namespace {

bool on_terminal() { return isatty(STDERR_FILENO) == 1; }

// One write, so that lines of several threads or ranks never interleave. A full log is no reason
// to lose the job, so the result is ignored.
void replace_status(std::string_view text, std::string_view ending) {
  const char* erase = on_terminal() ? "\r\x1b[K" : "";
  std::fputs(fmt::format("{}{}{}", erase, printable(text), ending).c_str(), stderr);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  for (const char each : text) {
    const auto code = static_cast<unsigned char>(each);
    const bool control = (code < 0x20 && each != '\n' && each != '\t') || code == 0x7f;
    shown += control ? fmt::format("\\x{:02x}", code) : std::string(1, each);
  }
  return shown;
}

void logger::note(std::string_view text) const {
  if (shown_ == level::everything) replace_status(text, "\n");
}

void logger::warn(std::string_view text) const {
  if (shown_ != level::silent) replace_status(fmt::format("Warning: {}", text), "\n");
}

void logger::status(std::string_view text) const {
  if (shows_status()) replace_status(text, "");
}

bool logger::shows_status() const { return shown_ == level::everything && on_terminal(); }

void log_failure(std::string_view text) { replace_status(fmt::format("amil: {}", text), "\n"); }

}  // namespace amil::cli
