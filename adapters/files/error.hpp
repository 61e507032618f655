// The one error of the readers and writers. Its message says where, what, and what to do.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace amil::files {

class error : public std::runtime_error {
 public:
  enum class side : std::uint8_t { input, output };

  explicit error(const std::string& message, side where = side::input)
      : std::runtime_error(message), where_(where) {}

  side where() const { return where_; }

 private:
  side where_;
};

}  // namespace amil::files
