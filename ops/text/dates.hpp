// Dates and times of day, as spreadsheets, databases and logs write them.
#pragma once

#include <optional>
#include <string_view>

namespace amil::ops {

// Seconds since 1970 in UTC or, without a date, since midnight. The two readings differ only for
// such as "1/2/2021", and one that is impossible is NaN.
struct written_date {
  double day_first;
  double month_first;
  bool has_day;  // Not just a month, or a time.
};

std::optional<written_date> read_date(std::string_view cell);

}  // namespace amil::ops
