#include "ops/text/dates.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <span>
#include <string>

#include "ops/text/unicode.hpp"

namespace amil::ops {
namespace {

constexpr auto month_names =
    std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july",
                                     "august", "september", "october", "november", "december"});
constexpr auto weekday_names = std::to_array<std::string_view>(
    {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"});
constexpr auto filler_words =
    std::to_array<std::string_view>({"t", "st", "nd", "rd", "th", "at", "of"});

// From 1, for a name or its first three or more letters; otherwise 0.
int number_among(std::span<const std::string_view> names, std::string_view word) {
  const auto found = std::ranges::find_if(names, [&](auto name) { return name.starts_with(word); });
  return word.size() >= 3 && found != names.end() ? found - names.begin() + 1 : 0;
}

class date_reader {
 public:
  explicit date_reader(std::string_view cell) : rest_(cell) {}

  std::optional<written_date> read() {
    // Neo4j and Java name the zone after its offset.
    if (rest_.ends_with(']')) rest_ = rest_.substr(0, rest_.find('['));
    while (!rest_.empty()) {
      if (!take_part()) return std::nullopt;
    }
    const auto date = month_ != 0 ? with_named_month() : with_numbers_alone();
    return date && std::isnan(date->day_first) && std::isnan(date->month_first) ? std::nullopt
                                                                                : date;
  }

 private:
  struct field {
    int value = 0;
    int digits = 0;
    char mark = 0;  // The separator that follows it.
  };

  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  field take_number(int most_digits = 5) {
    field number;
    for (; !rest_.empty() && is_digit(rest_[0]) && number.digits < most_digits; ++number.digits) {
      number.value = 10 * number.value + (rest_[0] - '0');
      rest_.remove_prefix(1);
    }
    return number;
  }

  std::string take_word() {
    std::string word;
    for (; !rest_.empty(); rest_.remove_prefix(1)) {
      const char letter = ascii_lower(rest_[0]);
      if (letter < 'a' || letter > 'z') break;
      word += letter;
    }
    return word;
  }

  bool take_part() {
    if (field number = take_number(); number.digits > 0) {
      if (take(":")) return take_time(number);
      if (count_ == 0 && (take(" days") || take(" day"))) return take_days(number);
      if (count_ == fields_.size()) return false;
      number.mark = take("年") || take("月") || take("日") ? '-' : rest_.empty() ? '\0' : rest_[0];
      fields_[count_++] = number;
      return true;
    }
    if (std::string_view(" ,./-").find(rest_[0]) != std::string_view::npos) {
      rest_.remove_prefix(1);
      return count_ > 0 || month_ != 0 || has_weekday_;
    }
    if (take("\u202F") || take("\u00A0")) return true;
    return take_word(take_word());
  }

  // A duration, as pandas and PostgreSQL write it: "3 days 04:05:06".
  bool take_days(field number) {
    take(",");
    if (!take(" ")) return false;
    const field hour = take_number();
    if (!take(":") || !take_time(hour)) return false;
    time_ = time_.value_or(0) + 86400.0 * number.value;
    return rest_.empty();
  }

  bool take_word(const std::string& word) {
    if (const int month = number_among(month_names, word)) return std::exchange(month_, month) == 0;
    if (number_among(weekday_names, word) != 0) return has_weekday_ = true;
    return count_ > 0 && std::ranges::count(filler_words, word) != 0;
  }

  void skip_spaces() {
    while (take(" ") || take("\u202F") || take("\u00A0")) continue;
  }

  bool take_time(field hour) {
    const field minute = take_number();
    const field second = take(":") ? take_number() : field{0, 2};
    if (time_ || hour.digits > 2 || minute.digits != 2 || second.digits != 2 || minute.value > 59 ||
        second.value > 60) {
      return false;
    }
    double seconds = 3600.0 * hour.value + 60 * minute.value + second.value;
    if (take(".")) {
      for (double unit = 0.1; !rest_.empty() && is_digit(rest_[0]); unit /= 10) {
        seconds += unit * take_number(1).value;
      }
    }
    skip_spaces();
    const std::string_view after_digits = rest_;
    const std::string word = take_word();
    if (word == "am" || word == "pm") {
      seconds += 3600 * (hour.value % 12 - hour.value + (word == "pm" ? 12 : 0));
    } else {
      rest_ = after_digits;
    }
    time_ = seconds - take_zone();
    return true;
  }

  // Its seconds ahead of UTC. A name such as CST stands for several zones, so it counts as none.
  int take_zone() {
    skip_spaces();
    const std::string_view before = rest_;
    const std::string word = take_word();
    const bool named = word == "z" || word == "utc" ||
                       (word.ends_with('t') && word.size() <= 4 && word != "oct" && word != "sept");
    if (!named) rest_ = before;
    const int sign = take("+") ? 1 : take("-") ? -1 : 0;
    const int hours = sign != 0 ? take_number(2).value : 0;
    if (sign != 0) take(":");
    const int minutes = sign != 0 ? take_number(2).value : 0;
    skip_spaces();
    return sign * (3600 * hours + 60 * minutes);
  }

  double seconds(field year, int month, int day) const {
    constexpr int last_short_year = 49;  // Birthdays reach further back than plans reach ahead.
    if (year.digits == 2) year.value += year.value > last_short_year ? 1900 : 2000;
    const auto date = std::chrono::year(year.value) / month / day;
    if ((year.digits != 2 && year.digits != 4) || month > 12 || day > 31 || !date.ok()) return NAN;
    return 86400.0 * std::chrono::sys_days(date).time_since_epoch().count() + time_.value_or(0);
  }

  written_date certain(field year, int month, std::optional<int> day = {}) const {
    const double value = seconds(year, month, day.value_or(1));
    return {value, value, day.has_value()};
  }

  // "Mar-21" could be a month or a day.
  std::optional<written_date> with_named_month() const {
    const auto& [first, second, unused] = fields_;
    if (count_ == 1 && first.digits == 4) return certain(first, month_);
    if (count_ != 2) return std::nullopt;
    return first.digits == 4 ? certain(first, month_, second.value)
                             : certain(second, month_, first.value);
  }

  std::optional<written_date> with_numbers_alone() const {
    const auto& [first, second, third] = fields_;
    if (count_ == 0)
      return time_ ? std::optional(written_date{*time_, *time_, false}) : std::nullopt;
    const char mark = first.mark;
    if (count_ == 2 && (mark == '-' || mark == '/')) {
      if (first.digits == 4 && second.digits == 2) return certain(first, second.value);
      if (second.digits == 4 && mark == '/') return certain(second, first.value);
    }
    if (count_ != 3 || second.mark != mark || (mark != '-' && mark != '/' && mark != '.'))
      return {};
    if (first.digits == 4) return certain(first, second.value, third.value);
    // Neither "1.2.10", a version, nor "21-03-15", which may begin or end with its year.
    const bool padded = first.digits == 2 && second.digits == 2;
    if (third.digits == 2 && mark != '/' && !(mark == '.' && padded)) return std::nullopt;
    const written_date both{seconds(third, second.value, first.value),
                            seconds(third, first.value, second.value), true};
    // Where points are the custom, the day comes first.
    return mark == '.' && !std::isnan(both.day_first) ? certain(third, second.value, first.value)
                                                      : both;
  }

  std::string_view rest_;
  std::array<field, 3> fields_{};
  std::size_t count_ = 0;
  int month_ = 0;
  bool has_weekday_ = false;
  std::optional<double> time_;
};

}  // namespace

std::optional<written_date> read_date(std::string_view cell) {
  return date_reader(trimmed(cell)).read();
}

}  // namespace amil::ops
