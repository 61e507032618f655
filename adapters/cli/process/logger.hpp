// Remarks for the person who runs the job, on standard error.
#pragma once

#include <string>
#include <string_view>

namespace amil::cli {

class logger {
 public:
  enum class level { silent, warnings, everything };

  explicit logger(level shown = level::everything) : shown_(shown) {}

  // Each writes one line. --quiet leaves only the warnings.
  void note(std::string_view text) const;
  void warn(std::string_view text) const;

  // A line that the next one replaces. Only a terminal shows it.
  void status(std::string_view text) const;
  bool shows_status() const;

 private:
  level shown_;
};

// Escapes control characters, so that an id or a column name cannot steer the terminal.
std::string printable(std::string_view text);

// The last line of a run that did not finish.
void log_failure(std::string_view text);

}  // namespace amil::cli
