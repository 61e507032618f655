// One of a host's lists of edges or vertices, as far as errors need to know it.
#pragma once

#include <amil/c/ids.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "ops/ranks/texts.hpp"
#include "plugin/failure.hpp"
#include "plugin/input/columns/column_view.hpp"

namespace amil::input {

// A failure that also comes in parts, for a host that has its own words for places and remedies.
struct id_failure : failure {
  id_failure(const std::string& place, const std::string& cause, const amil_id_fault& fault)
      : failure(AMIL_INVALID_INPUT, "In {}: {}", place, cause), parts(fault) {
    fmt::format_to_n(parts.cause.message, sizeof parts.cause.message - 1, "{}", cause);
  }

  amil_id_fault parts;
};

struct host_list {
  host_list(const ops::ranks& team, const char* title, std::uint64_t count, const amil_edges* edges,
            const amil_vertices* vertices);

  [[noreturn]] void fail(amil_remedy remedy, const std::string& cause, std::int64_t row = -1) const;
  // Every rank calls it with its first bad row, or with `rows`. The first of all is thrown on all.
  void fail_at_first(std::size_t row, amil_remedy remedy,
                     const std::function<std::string()>& cause) const;

  // A column that must have a value for each row.
  column_view column(const amil_column* given, const char* argument) const;
  // The same for ids, which must not be floats so large that they were rounded.
  column_view id_column(const amil_column* given, const char* argument) const;

  ops::ranks ranks;
  std::string name;
  std::size_t rows;
  std::uint64_t rows_before;  // On lower ranks.
  std::uint64_t total_rows;
  amil_id_fault identity{};
};

// The first position at which `test` holds, or `count`.
std::size_t first_where(std::size_t count, const std::function<bool(std::size_t)>& test);

}  // namespace amil::input
