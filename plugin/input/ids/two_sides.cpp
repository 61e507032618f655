#include "plugin/input/ids/two_sides.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "ops/text/column_names.hpp"

namespace amil::input {
namespace {

// Below this, a loop and a gap prove nothing.
constexpr std::uint64_t fewest_telling_edges = 20;
// A training split lacks a few of the rarest items.
constexpr double least_share_present = 0.95;
// One end must count further, by this ratio or this many. With so few numbers missing, chance does
// not leave out the last five in a row.
constexpr double least_size_ratio = 1.05;
constexpr std::uint64_t least_size_gap = 5;
// A smaller gap tells only where each number is expected so often that few are missing, and those
// few would be the very last with less than this chance.
constexpr std::uint64_t edges_for_each_number = 8;
constexpr double negligible_chance = 1e-4;
// How far the loops may be from their expected number. Groups of users and items that go by their
// numbers move it, but less than a list without loops does, or one with a loop at every vertex.
constexpr double loop_tolerance = 6;
// Trees, citations and the upper half of a matrix run one way, but for a few edges.
constexpr double least_share_backwards = 0.05;

// Empty for a column without a name of its own.
std::string thing_named_by(const end_column& end) {
  const char* given = end.given().given().name;
  std::string name = given != nullptr ? given : "";
  const bool capital = name.ends_with("Id") || name.ends_with("ID");
  name = ops::lower_case(name);
  const std::size_t last = name.find_last_of("_ -.");
  const std::string stem = name.substr(0, std::max<std::size_t>(name.size(), 2) - 2);
  const bool known = ops::names_users(stem) || ops::names_items(stem);
  if (last != std::string::npos && name.substr(last + 1) == "id") {
    name.resize(last);
  } else if (name.ends_with("id") && (capital || (known && stem.size() > 1))) {
    name = stem;
  }
  const bool is_word =
      !name.empty() && !ops::is_digit(name[0]) && name.find_first_of(":=,") == std::string::npos;
  return is_word ? name : "";
}

bool are_named_as_users_and_items(const end_column& sources, const end_column& targets) {
  const auto pairs = [](const end_column& users, const end_column& items) {
    return ops::names_users(users.given().name()) && ops::names_items(items.given().name());
  };
  return pairs(sources, targets) || pairs(targets, sources);
}

double share_present(const end_column& end, const number_range& range) {
  const number_set present(end.edges().ranks, {end.values()}, range);
  return static_cast<double>(present.size()) / static_cast<double>(range.size());
}

// Among the numbers below `shared`, which both ends use: whether they meet as strangers would.
bool meet_by_chance(const end_column& sources, const end_column& targets, std::uint64_t shared) {
  const host_list& edges = sources.edges();
  std::vector<std::uint64_t> degrees(2 * shared);
  std::array<std::uint64_t, 3> directions{};
  auto& [loops, up, down] = directions;
  for (std::size_t row = 0; row < edges.rows; ++row) {
    const std::uint64_t source = sources.values()[row];
    const std::uint64_t target = targets.values()[row];
    if (source < shared) ++degrees[2 * source];
    if (target < shared) ++degrees[2 * target + 1];
    if (source < shared && target < shared)
      ++(source == target ? loops : source < target ? up : down);
  }
  edges.ranks.sum(degrees);
  edges.ranks.sum(directions);
  double expected = 0;
  for (std::size_t id = 0; id < shared; ++id) {
    expected += static_cast<double>(degrees[2 * id]) * static_cast<double>(degrees[2 * id + 1]);
  }
  expected /= static_cast<double>(edges.total_rows);
  const auto found = static_cast<double>(loops);
  return loops > 0 && found * loop_tolerance >= expected && found <= loop_tolerance * expected &&
         static_cast<double>(std::min(up, down)) >
             least_share_backwards * static_cast<double>(up + down);
}

bool are_numbered_apart(const end_column& sources, const number_range& from,
                        const end_column& targets, const number_range& to) {
  const std::uint64_t edges = sources.edges().total_rows;
  const auto [shorter, longer] = std::minmax(from.end, to.end);
  const bool differ =
      longer - shorter >= least_size_gap ||
      static_cast<double>(longer) >= least_size_ratio * static_cast<double>(shorter + 1);
  const bool crowded = longer > shorter && edges >= edges_for_each_number * longer;
  // With one edge for each number, the list gives each vertex its parent or successor.
  if (edges < fewest_telling_edges || edges <= longer || from.first > 1 || to.first > 1 ||
      !(differ || crowded)) {
    return false;
  }
  const double present = std::min(share_present(sources, from), share_present(targets, to));
  return present >= least_share_present &&
         (differ || std::pow(1 - present, longer - shorter) < negligible_chance) &&
         meet_by_chance(sources, targets, shorter);
}

bool share_a_number(const end_column& sources, const end_column& targets,
                    const number_range& from) {
  const number_set used(sources.edges().ranks, {sources.values()}, from);
  const auto values = targets.values();
  return sources.edges().ranks.any(
      std::ranges::any_of(values, [&](auto id) { return used.has(id); }));
}

}  // namespace

void name_sides(end_column& sources, end_column& targets) {
  sources.type = thing_named_by(sources);
  targets.type = thing_named_by(targets);
  if (!sources.type.empty() && !targets.type.empty() && sources.type != targets.type) return;
  sources.type = "source";
  targets.type = "target";
}

void refuse_unstated_sides(const end_column& sources, const end_column& targets) {
  const auto& from = sources.range();
  const auto& to = targets.range();
  if (!from || !to || from->size() == 0) return;
  const bool named = are_named_as_users_and_items(sources, targets);
  if (named ? !share_a_number(sources, targets, *from)
            : !are_numbered_apart(sources, *from, targets, *to)) {
    return;
  }
  sources.edges().fail(
      AMIL_SET_SIDES,
      fmt::format("the edges look two-sided, as between users and items: the sources are numbered "
                  "{} to {}, and the targets {} to {}. A source and a target with one number would "
                  "become one vertex.",
                  from->first, from->end - 1, to->first, to->end - 1));
}

}  // namespace amil::input
