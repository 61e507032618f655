#include "plugin/input/vertex_names.hpp"

#include <amil/c/ids.h>

#include <algorithm>
#include <numeric>
#include <optional>

#include "ops/runtime/hash.hpp"
#include "ops/text/numbers.hpp"
#include "ops/text/text_index.hpp"
#include "ops/text/unicode.hpp"
#include "plugin/failure.hpp"
#include "plugin/input/columns/column_view.hpp"
#include "plugin/input/ids/spelling.hpp"

namespace amil::input {
namespace {

// Levenshtein's.
std::size_t edit_distance(std::string_view left, std::string_view right) {
  std::vector<std::size_t> costs(right.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : left) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t j = 1; j <= right.size(); ++j) {
      const std::size_t replaced = std::exchange(diagonal, costs[j]) + (letter != right[j - 1]);
      costs[j] = std::min({replaced, costs[j] + 1, costs[j - 1] + 1});
    }
  }
  return costs.back();
}

// The names that are a few slips away from the wanted one, or contain it.
std::vector<std::string> close_names(const vertex_names& names, std::string_view wanted) {
  constexpr std::size_t most_offered = 3;
  constexpr std::size_t longest_compared = 200;  // The distance takes quadratic time.
  const std::string plain = ops::lower_case(wanted).substr(0, longest_compared);
  const std::size_t slips = std::max<std::size_t>(2, plain.size() / 4);
  const auto distance_to = [&](const std::string& name) {
    const std::string text = ops::lower_case(name).substr(0, longest_compared);
    if (plain.size() > slips && text.find(plain) != std::string::npos) {
      return std::min(slips, text.size() - plain.size());
    }
    const auto [shorter, longer] = std::minmax({text.size(), plain.size()});
    return longer - shorter > slips ? slips + 1 : edit_distance(plain, text);
  };
  std::vector<std::pair<std::size_t, std::size_t>> close;
  for (std::size_t row = 0; row < names.count; ++row) {
    std::size_t distance = distance_to(names.id_of(row));
    if (!names.types.empty()) distance = std::min(distance, distance_to(names.name_of(row)));
    if (distance <= slips) close.emplace_back(distance, row);
  }
  std::ranges::sort(close);
  close.resize(std::min(close.size(), most_offered));
  std::vector<std::string> offered;
  offered.reserve(close.size());
  for (const auto& [distance, row] : close) offered.push_back(names.name_of(row));
  return offered;
}

std::optional<std::uint32_t> type_called(const vertex_names& names, std::string_view name) {
  const auto found = std::ranges::find(names.type_names, name);
  if (found != names.type_names.end()) return found - names.type_names.begin();
  if (names.two_sided && (name == "source" || name == "target")) return name == "target";
  return std::nullopt;
}

// The vertices of each id, which are one of each type at most.
class id_finder {
 public:
  explicit id_finder(const vertex_names& names) : names_(names), next_(names.count) {
    const ops::text_list ids =
        ops::write_texts(names.count, [&](std::size_t row, std::string& id) -> std::string_view {
          return id = normal_form(names.id_of(row));
        });
    const auto codes = index_.add(ids);
    first_.assign(index_.size(), AMIL_NO_VERTEX);
    for (std::size_t row = names.count; row-- > 0;) {
      next_[row] = std::exchange(first_[codes[row]], row);
    }
  }

  // An exact reading wins over one that takes 7.0 for 7, and TYPE:ID over an id with a colon.
  void find(const ops::text_list& wanted, std::span<std::uint32_t> rows) {
    std::ranges::fill(rows, AMIL_NO_VERTEX);
    for (const bool as_float : {false, true}) {
      if (!names_.types.empty()) try_reading(wanted, true, as_float, rows);
      try_reading(wanted, false, as_float, rows);
    }
  }

 private:
  using optional_type = std::optional<std::uint32_t>;

  optional_type take_type(std::string_view& name) const {
    for (auto colon = name.find(':'); colon < name.size(); colon = name.find(':', colon + 1)) {
      if (const auto type = type_called(names_, name.substr(0, colon))) {
        name.remove_prefix(colon + 1);
        return type;
      }
    }
    return std::nullopt;
  }

  void try_reading(const ops::text_list& wanted, bool typed, bool as_float,
                   std::span<std::uint32_t> rows) {
    ops::text_list ids;
    std::vector<std::pair<std::size_t, optional_type>> asked;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if (rows[i] != AMIL_NO_VERTEX) continue;
      std::string_view id = wanted[i];
      const optional_type type = typed ? take_type(id) : std::nullopt;
      if (typed && !type) continue;
      ids.push_back(as_float ? loosely_spelled(id) : normal_form(id));
      asked.emplace_back(i, type);
    }
    const auto codes = index_.add(ids);
    for (std::size_t i = 0; i < asked.size(); ++i) {
      if (codes[i] < first_.size()) rows[asked[i].first] = pick(first_[codes[i]], asked[i].second);
    }
  }

  std::uint32_t pick(std::uint32_t row, optional_type type) const {
    if (!type && next_[row] != AMIL_NO_VERTEX) {
      throw failure(AMIL_INVALID_INPUT, "The id {} could be {} or {}. Write it with its type.",
                    ops::shown(names_.id_of(row)), ops::shown(names_.name_of(row)),
                    ops::shown(names_.name_of(next_[row])));
    }
    while (type && row != AMIL_NO_VERTEX && names_.types[row] != *type) row = next_[row];
    return row;
  }

  const vertex_names& names_;
  ops::text_index index_;
  std::vector<std::uint32_t> first_;  // For each code.
  std::vector<std::uint32_t> next_;   // For each row.
};

}  // namespace

c_strings::c_strings(std::vector<std::string> texts)
    : texts_(std::make_shared<std::vector<std::string>>(std::move(texts))) {
  for (const std::string& text : *texts_) pointers_.push_back(text.c_str());
}

}  // namespace amil::input

std::string amil_names::id_of(std::size_t row) const {
  return ids ? std::string((*ids)[row]) : std::to_string(first_id + row);
}

std::string amil_names::name_of(std::size_t row) const {
  return types.empty() ? id_of(row) : type_names[types[row]] + ':' + id_of(row);
}

std::uint64_t amil_names::key_of(std::size_t row) const {
  if (types.empty()) {
    const auto number = ids ? amil::ops::canonical_integer((*ids)[row]) : first_id + row;
    if (number) return *number;
  }
  const std::string name = amil::ops::composed(name_of(row));
  return amil::ops::hash_bytes(name.data(), name.size());
}

std::uint32_t amil_names::find(std::string_view name) const {
  amil::ops::text_list wanted;
  wanted.push_back(name);
  std::uint32_t row = 0;
  amil::input::id_finder(*this).find(wanted, {&row, 1});
  if (row != AMIL_NO_VERTEX) return row;
  const auto close = amil::input::close_names(*this, name);
  throw amil::failure(AMIL_INVALID_INPUT, "No vertex is called {}.{}", amil::ops::shown(name),
                      !close.empty()
                          ? fmt::format(" Close matches: {}.", amil::ops::shown_list(close))
                      : count > 0 ? fmt::format(" The first is {}.", amil::ops::shown(name_of(0)))
                                  : "");
}

std::uint32_t amil_names::find_type(std::string_view name) const {
  if (const auto type = amil::input::type_called(*this, name)) return *type;
  auto offered = type_names;
  std::ranges::stable_sort(offered, {}, [&](const std::string& type) {
    return amil::input::edit_distance(amil::ops::lower_case(name), amil::ops::lower_case(type));
  });
  throw amil::failure(AMIL_INVALID_INPUT, "No type is called {}. {}.", amil::ops::shown(name),
                      offered.empty() ? "The graph has no types"
                                      : "The closest are " + amil::ops::shown_list(offered));
}

void amil_names::find_all(const amil::input::column_view& names,
                          std::span<std::uint32_t> rows) const {
  amil::input::id_finder(*this).find(amil::input::texts_of(names), rows);
}
