// SQL and R write a word where an edge has no end. As an id, it would join all those rows in a hub.
#include <algorithm>
#include <array>

#include "ops/text/numbers.hpp"
#include "ops/text/unicode.hpp"
#include "plugin/input/ids/id_space.hpp"
#include "plugin/input/ids/spelling.hpp"

namespace amil::input {
namespace {

// Among names, "null", "Nan" or "?" may be one more.
constexpr auto exported_nulls =
    std::to_array<std::string_view>({"NULL", "\\N", "NA", "<NA>", "#N/A", "-1"});
constexpr std::size_t longest_null = 4;

template <class Test>
bool has_id(const id_space& space, const ops::text_list& ids, Test test) {
  const auto passes = [&](std::size_t id) { return test(ids[id]); };
  return space.ranks.any(first_where(ids.size(), passes) < ids.size());
}

bool stands_for_no_vertex(const id_space& space, std::string_view word, std::uint64_t rows) {
  const auto is_word = [&](std::string_view id) { return id == word; };
  for (const auto* lists : {&space.tables, &space.other_lists}) {
    for (const vertex_list* list : *lists) {
      if (list->ids && has_id(space, *list->ids, is_word)) return false;
    }
  }
  const auto ends_with = [&](auto test) {
    return std::ranges::count_if(space.ends,
                                 [&](end_column* end) { return has_id(space, end->ids(), test); });
  };
  if (ends_with([](auto id) {
        return !ops::canonical_integer(id) && !printed_float(id) && !ops::is_missing(id);
      }) == 0)
    return true;
  // Beside NO and NZ, NA is Namibia, and beside EMEA, North America. Beside -2, -1 is a number.
  const auto is_of_its_kind = [&](std::string_view id) {
    if (id == word) return false;
    if (word == "-1") return id.starts_with('-') && ops::canonical_integer(id.substr(1));
    const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
    return word == "NA" && (id == "EMEA" || id == "APAC" ||
                            (id.size() == 2 && std::ranges::all_of(id, is_capital)));
  };
  // A join leaves its gaps at one end, and one row makes no hub.
  return rows > 1 && std::ranges::count(exported_nulls, word) != 0 && ends_with(is_word) == 1 &&
         ends_with(is_of_its_kind) == 0;
}

}  // namespace

void refuse_null_ends(const id_space& space) {
  for (end_column* end : space.ends) {
    const ops::text_list& ids = end->ids();
    std::vector<std::string> words;
    for (std::size_t id = 0; id < ids.size(); ++id) {
      if (ids[id].size() <= longest_null && (ops::is_missing(ids[id]) || ids[id] == "-1"))
        words.emplace_back(ids[id]);
    }
    words = gather_texts(space.ranks, std::move(words));
    std::ranges::sort(words);
    for (const std::string& word : words) {
      const std::size_t id = first_where(ids.size(), [&](std::size_t i) { return ids[i] == word; });
      const bool here = id < ids.size();
      const std::uint64_t rows = here ? std::ranges::count(end->values(), end->codes()[id]) : 0;
      if (!stands_for_no_vertex(space, word, space.ranks.total(rows))) continue;
      const std::size_t row = here ? end->first_row_of(id) : end->edges().rows;
      end->edges().fail_at_first(row, AMIL_NO_REMEDY, [&] {
        return fmt::format(
            "this edge has {} for an end, which looks like a missing value. Remove such rows or, "
            "if it is a vertex, give it a row in a table of vertices.",
            ops::shown(word));
      });
    }
  }
}

}  // namespace amil::input
