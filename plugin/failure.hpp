#pragma once

#include <amil/c/basics.h>
#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace amil {

// What the C interface turns into a status and a message.
class failure : public std::runtime_error {
 public:
  template <class... Arguments>
  failure(amil_status status, fmt::format_string<Arguments...> format, Arguments&&... arguments)
      : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)),
        status_(status) {}

  amil_status status() const noexcept { return status_; }

 private:
  amil_status status_;
};

}  // namespace amil
