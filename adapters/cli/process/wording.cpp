#include "adapters/cli/process/wording.hpp"

#include <fmt/format.h>

namespace amil::cli {

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  const std::string digits = with_commas(count);
  if (count == 1) return fmt::format("1 {}", one);
  return many.empty() ? fmt::format("{} {}s", digits, one) : fmt::format("{} {}", digits, many);
}

std::string bytes_text(std::uint64_t bytes) {
  const double megabytes = static_cast<double>(bytes) / 1e6;
  if (megabytes < 1e3) return fmt::format("{:.0f} MB", megabytes);
  if (megabytes < 1e6) return fmt::format("{:.1f} GB", megabytes / 1e3);
  return fmt::format("{:.1f} TB", megabytes / 1e6);
}

std::string duration_text(double seconds) {
  constexpr double minute = 60;
  constexpr double hour = 60 * minute;
  constexpr double day = 24 * hour;
  if (seconds < 10) return fmt::format("{:.2f} s", seconds);
  if (seconds < 2 * minute) return fmt::format("{:.0f} s", seconds);
  if (seconds < hour) return fmt::format("{:.0f} min", seconds / minute);
  if (seconds < 2 * day) return fmt::format("{:.1f} hours", seconds / hour);
  return fmt::format("{:.0f} days", seconds / day);
}

}  // namespace amil::cli
