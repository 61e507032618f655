// How a run ends. docs/command.md lists the codes, and scripts rely on them.
#pragma once

#include <exception>
#include <stdexcept>
#include <string>

namespace amil::cli {

enum class exit_code {
  success = 0,
  internal = 1,
  usage = 2,
  input = 3,
  output = 4,
  memory = 5,
  checkpoint = 6,
  diverged = 7,
};

class failure : public std::runtime_error {
 public:
  failure(exit_code code, const std::string& message) : std::runtime_error(message), code_(code) {}
  exit_code code() const noexcept { return code_; }

 private:
  exit_code code_;
};

// Gives the exceptions of the library and of the file adapters their exit codes.
// std::invalid_argument counts as bad input.
failure diagnose(const std::exception_ptr& thrown);

}  // namespace amil::cli
