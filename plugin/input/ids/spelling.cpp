#include "plugin/input/ids/spelling.hpp"

#include <atomic>
#include <cmath>
#include <vector>

#include "ops/ranks/shares.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/text/numbers.hpp"
#include "ops/text/unicode.hpp"
#include "plugin/failure.hpp"

namespace amil::input {
namespace {

constexpr double exact_in_a_double = 0x1p53;
constexpr std::string_view no_break_space = "\u00A0";

bool begins_like_a_number(std::string_view id) {
  return !id.empty() && (ops::is_digit(id[0]) || id[0] == '-');
}

struct float_votes {
  bool whole = false;     // Some id is like 7.0 or 1e+05,
  bool fraction = false;  // like 7.5,
  bool rounded = false;   // like 1.2e+18,
  bool other = false;     // or none of these.
};

// R writes round numbers with an exponent, and Excel those of twelve digits or more, of which it
// keeps six. So integers beside such ids are of their kind, which they are not beside 7.0.
float_votes vote_on_floats(const ops::ranks& ranks, const ops::text_list& ids) {
  constexpr double shortened_by_excel = 1e11;
  float_votes votes;
  bool integers = false;
  bool points = false;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const std::string_view id = ids[i];
    const auto value = begins_like_a_number(id) ? printed_float(id) : std::nullopt;
    if (!value) {
      if (!id.empty() && !votes.other)
        (std::ranges::all_of(id, ops::is_digit) ? integers : votes.other) = true;
    } else if (*value != std::floor(*value)) {
      votes.fraction = true;
    } else {
      const bool short_form = id.find("E+") <= std::string_view("1.23457").size();
      const double limit = short_form ? shortened_by_excel : exact_in_a_double;
      (std::abs(*value) < limit ? votes.whole : votes.rounded) = true;
      points |= id.find('+') == id.npos;
    }
  }
  integers = ranks.any(integers);
  return {ranks.any(votes.whole), ranks.any(votes.fraction), ranks.any(votes.rounded),
          ranks.any(votes.other || (integers && points))};
}

}  // namespace

ops::text_list texts_of(const column_view& column) {
  return ops::write_texts(
      column.rows(), [&](std::size_t row, std::string& text) { return column.text(row, text); });
}

std::string normal_form(std::string_view id) {
  while (id.size() > no_break_space.size() && id.ends_with(no_break_space))
    id.remove_suffix(no_break_space.size());
  while (id.size() > no_break_space.size() && id.starts_with(no_break_space))
    id.remove_prefix(no_break_space.size());
  return ops::composed(id);
}

std::optional<ops::text_list> normal_forms(const ops::text_list& ids) {
  // Everything below U+0300, whose first byte is 0xCC, is composed already.
  std::uint8_t largest = 0;
  for (const char byte : ids.bytes) largest = std::max(largest, static_cast<std::uint8_t>(byte));
  const std::string_view bytes(ids.bytes.data(), ids.bytes.size());
  if (largest < 0xCC && (largest < 0x80 || bytes.find(no_break_space) == bytes.npos))
    return std::nullopt;
  return ops::write_texts(ids.size(), [&](std::size_t i, std::string& text) -> std::string_view {
    return text = normal_form(ids[i]);
  });
}

std::optional<double> printed_float(std::string_view id) {
  const std::size_t sign = id.starts_with('-') ? 1 : 0;
  std::size_t point = sign;
  while (point < id.size() && ops::is_digit(id[point])) ++point;
  const bool shaped = point + 1 < id.size() && (id[point] == '.' || id[point + 1] == '+') &&
                      ops::canonical_integer(id.substr(sign, point - sign));
  return shaped ? ops::plain_double(id) : std::nullopt;
}

bool has_one_spelling(std::string_view id) {
  return !begins_like_a_number(id) && ops::is_ascii(id);
}

std::string loosely_spelled(std::string_view id) {
  const auto value = printed_float(id);
  const bool whole = value && *value == std::floor(*value) && std::abs(*value) < exact_in_a_double;
  return whole ? std::to_string(static_cast<std::int64_t>(*value)) : normal_form(id);
}

void respell_floats(const ops::ranks& ranks, std::span<ops::text_list* const> columns) {
  std::vector<ops::text_list*> floats;
  bool rounded = false;
  for (ops::text_list* ids : columns) {
    const float_votes votes = vote_on_floats(ranks, *ids);
    if (votes.fraction) return;
    if (votes.other) continue;
    if (votes.whole) floats.push_back(ids);
    rounded |= votes.rounded;
  }
  if (rounded) {
    throw failure(AMIL_INVALID_INPUT,
                  "A column of ids was saved as floats, such as 1.2e+18, which lost their last "
                  "digits. Export it again as integers or text.");
  }
  for (ops::text_list* ids : floats) {
    *ids = ops::write_texts(ids->size(), [&](std::size_t i, std::string& text) -> std::string_view {
      return text = loosely_spelled((*ids)[i]);
    });
  }
}

std::optional<std::uint64_t> first_of_consecutive(const ops::ranks& ranks,
                                                  const ops::text_list& ids) {
  const std::uint64_t before = sum_before(ranks, ids.size());
  const bool has_first = before == 0 && ids.size() != 0;
  const auto first =
      ranks.total<std::uint64_t>(has_first ? ops::canonical_integer(ids[0]).value_or(0) : 0);
  std::atomic<bool> consecutive = true;
  ops::parallel_blocks(ids.size(), ops::light_block, [&](std::size_t from, std::size_t count) {
    for (std::size_t i = from; i < from + count && consecutive; ++i) {
      if (ops::canonical_integer(ids[i]) != first + before + i) consecutive = false;
    }
  });
  return ranks.any(!consecutive) ? std::nullopt : std::optional(first);
}

}  // namespace amil::input
