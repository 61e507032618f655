#include "adapters/files/layouts/edge_ends.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "adapters/files/columns/vertex_table.hpp"
#include "adapters/files/layouts/column_profile.hpp"
#include "adapters/files/layouts/false_edges.hpp"
#include "adapters/files/layouts/other_layouts.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

// The ends stand behind a few counters, kinds or times at most.
constexpr std::size_t examined_columns = 8;
// Texts are equal by design, but small whole numbers also by chance.
constexpr double telling_share_of_texts = 0.05;
constexpr double telling_share_of_numbers = 0.5;
// In fewer rows, chance decides much of what the columns have in common.
constexpr std::size_t short_file = 100;

// The first two columns are the ends, unless one of them is no end and another pair does better.
class end_evidence {
 public:
  explicit end_evidence(const table& edges)
      : edges_(edges),
        outline_(edges.outline()),
        rows_(outline_.sample.size()),
        width_(std::min(edges.width(), examined_columns)),
        in_sample_(outline_.sample, width_) {
    for (std::size_t column = 0; column < width_; ++column) {
      columns_.emplace_back(outline_.sample, column);
    }
    if (begins_with_row_numbers()) usual_ = {1, 2};
  }

  column_pair usual() const { return usual_; }

  column_pair choose() const {
    if (width_ < usual_.second + 2 || rows_ < 3) return usual_;
    if (outline_.has_header && !is_named_alike(usual_) && !share_their_ids(usual_)) {
      if (const auto pair = by_numbered_names()) return *pair;
      if (const auto pair = by_user_and_item()) return *pair;
    }
    if (const auto pair = by_shared_values()) return *pair;
    return by_elimination().value_or(usual_);
  }

 private:
  using content = column_profile::content;

  const std::string& name(std::size_t column) const { return outline_.columns[column]; }
  bool is_text(std::size_t column) const { return columns_[column].holds == content::text; }

  // A spreadsheet's empty margin, the index that pandas writes, or the edges' own ids.
  bool begins_with_row_numbers() const {
    if (!outline_.has_header || width_ < 3) return false;
    if (columns_[2].has_fractions && !columns_[1].has_fractions) return false;
    const std::string key = name_key(name(0));
    return name(0) == "column 1" || key == "edgeid" || key == "unnamed0" ||
           (names_row_number(name(0)) && columns_[0].counts_rows);
  }

  bool has_few_values(std::size_t column, const column_pair& beside) const {
    const auto others = std::min(columns_[beside.first].distinct, columns_[beside.second].distinct);
    return 2 * columns_[column].distinct <= others;
  }

  // Counts or names the rows, times them, or sorts them into a handful of kinds.
  bool is_no_end(std::size_t column, const column_pair& rival) const {
    const column_profile& own = columns_[column];
    return !own.could_hold_ids() || own.ascends || (is_text(column) && own.all_distinct) ||
           has_few_values(column, rival);
  }

  // Small weights beside ids make loops and, in a short file, repeats. Real edges seldom do.
  bool looks_accidental(const column_pair& pair) const {
    std::set<std::pair<std::string_view, std::string_view>> seen;
    const std::size_t accidents = std::ranges::count_if(outline_.sample, [&](const text_row& row) {
      const bool repeats = !seen.emplace(row[pair.first], row[pair.second]).second;
      return row[pair.first] == row[pair.second] || (repeats && rows_ < short_file);
    });
    return rows_ < 6 || 20 * accidents > rows_;
  }

  // Whether the first rows make the pair worth a look at all rows.
  bool is_rival(const column_pair& pair) const {
    const column_profile& one = columns_[pair.first];
    const column_profile& other = columns_[pair.second];
    if (pair == usual_ || !one.could_hold_ids() || one.holds != other.holds) return false;
    for (std::size_t column = usual_.first; column < pair.second; ++column) {
      if (column != pair.first && !is_no_end(column, pair)) return false;
    }
    if (!is_text(pair.first) && looks_accidental(pair)) return false;
    const double shared = in_sample_.between(pair.first, pair.second);
    // A name beside its copy is no edge.
    const auto is_loop = [&](const text_row& row) { return row[pair.first] == row[pair.second]; };
    if (2 * static_cast<std::size_t>(std::ranges::count_if(outline_.sample, is_loop)) > rows_)
      return false;
    if (is_text(pair.first)) return shared > 0 || 4 * other.distinct > rows_;
    if (one.least > other.most || other.least > one.most) return columns_[0].counts_rows;
    return 2 * shared >= telling_share_of_numbers || columns_[0].counts_rows || is_text(0) ||
           2 * columns_[usual_.second].distinct <= other.distinct;
  }

  double telling_share(std::size_t column) const {
    return is_text(column) ? telling_share_of_texts : telling_share_of_numbers;
  }

  // Numbers of orders and of users overlap too, by chance.
  bool share_their_ids(const column_pair& pair) const {
    const auto could_be_vertices = [&](std::size_t column) {
      return columns_[column].could_hold_ids() && !columns_[column].counts_rows &&
             (is_text(column) || !(names_record(name(column)) || names_measure(name(column))));
    };
    return could_be_vertices(pair.first) && could_be_vertices(pair.second) &&
           in_sample_.between(pair.first, pair.second) >= telling_share(pair.first);
  }

  // "id1, name1, id2, name2", but not the user, item and value of "u, i, v".
  std::optional<column_pair> by_numbered_names() const {
    const std::size_t first = usual_.first;
    if (name(first).size() == 1) return std::nullopt;
    for (std::size_t second = usual_.second + 1; second < width_; ++second) {
      if (is_named_alike({first, second}) && columns_[first].could_hold_ids() &&
          columns_[first].holds == columns_[second].holds) {
        return column_pair(first, second);
      }
    }
    return std::nullopt;
  }

  // Or `width_`. Numbers under a plural, such as "posts", are counts.
  std::size_t first_ids_named(bool (*names)(std::string_view)) const {
    for (std::size_t column = 0; column < width_; ++column) {
      const std::string key = name_key(name(column));
      const bool counts = !is_text(column) && key.ends_with('s') && !key.ends_with("ss");
      if (names(key) && columns_[column].could_hold_ids() && !counts) return column;
    }
    return width_;
  }

  // A user and an item are the ends only if the first two columns make no graph of their own.
  std::optional<column_pair> by_user_and_item() const {
    const column_pair pair =
        std::minmax({first_ids_named(ops::names_users), first_ids_named(ops::names_items)});
    if (pair.second == width_) return std::nullopt;
    // An order has one customer and a user one name, but an order has many products.
    const bool many_to_many =
        distinct_pairs(outline_.sample, usual_) >
        std::max(columns_[usual_.first].distinct, columns_[usual_.second].distinct);
    for (std::size_t column = usual_.first; column < pair.second; ++column) {
      const std::string& own = name(column);
      if (column == pair.first || !columns_[column].could_hold_ids() ||
          columns_[column].counts_rows || names_measure(own) || names_edge_kind(own)) {
        continue;
      }
      const bool few = has_few_values(column, pair);
      if (names_record(own) && (few || !many_to_many)) continue;
      // As in "user, friend, game".
      if (shared_values(edges_, pair.second).between(pair.first, column) >= telling_share(column))
        return std::nullopt;
      if (column > usual_.second || (name_key(own).ends_with("name") && !many_to_many)) continue;
      if (!few) return std::nullopt;
      edges_.file().fail(
          fmt::format("{} and {} are named like a user and an item, but {} could be an end too. "
                      "Name the ends with --source-column and --target-column.",
                      shown(name(pair.first)), shown(name(pair.second)), shown(own)));
    }
    return pair;
  }

  std::optional<column_pair> by_shared_values() const {
    std::vector<column_pair> rivals;
    for (std::size_t second = usual_.second; second < width_; ++second) {
      for (std::size_t first = usual_.first; first < second; ++first) {
        if (is_rival({first, second})) rivals.emplace_back(first, second);
      }
    }
    if (rivals.empty()) return std::nullopt;
    const shared_values shared(edges_, rivals.back().second + 1);
    const auto share = [&](column_pair pair) { return shared.between(pair.first, pair.second); };
    const column_pair best = std::ranges::max(rivals, {}, share);
    if (share(best) < telling_share(best.first) || share(best) <= share(usual_))
      return std::nullopt;
    // A counter covers the small ids whether it is an end or not, so it need not be beaten by much.
    const bool behind_counter = best.first > usual_.first && columns_[usual_.first].counts_rows;
    if (behind_counter && (share(best) >= 1.5 * share(usual_) || is_named_alike(best))) return best;
    if (!behind_counter && share(best) < 4 * share(usual_)) return std::nullopt;
    const std::size_t dropped = best.first == usual_.first ? usual_.second : usual_.first;
    if (is_text(best.first) || columns_[dropped].holds != content::whole_numbers ||
        is_named_alike(best) || names_edge_kind(name(dropped))) {
      return best;
    }
    if (is_weighted_tree()) return std::nullopt;
    edges_.file().fail(fmt::format(
        "columns {0} and {1} have more values in common than {2} and {3}, so column {4} may hold "
        "row numbers, times or the relations of triples. Name the ends: --source-column {0} "
        "--target-column {1}, or --source-column {2} --target-column {3}.",
        best.first + 1, best.second + 1, usual_.first + 1, usual_.second + 1, dropped + 1));
  }

  // A short star, path or tree reaches its vertices in turn, and small weights cover those ids.
  bool is_weighted_tree() const {
    return rows_ < short_file && width_ == 3 && columns_[1].counts_rows && columns_[2].least > 0;
  }

  bool is_named_alike(const column_pair& pair) const {
    return outline_.has_header && is_numbered_pair(name(pair.first), name(pair.second));
  }

  // The ends of a two-sided graph share nothing, so only the columns that are no ends can tell.
  std::optional<column_pair> by_elimination() const {
    const auto [first, second] = usual_;
    const std::size_t third = second + 1;
    if (!columns_[third].could_hold_ids()) return std::nullopt;
    const column_pair later(second, third);
    const bool both_texts =
        is_text(second) && is_text(third) && 4 * columns_[third].distinct > rows_;
    const bool both_ids = outline_.has_header && is_id_like_name(name(second)) &&
                          is_id_like_name(name(third)) && !columns_[third].counts_rows;
    const bool is_serial = columns_[first].counts_rows && !columns_[second].all_distinct;
    const bool is_time = !columns_[first].could_hold_ids() && columns_[second].could_hold_ids();
    if ((is_serial && (both_texts || both_ids || is_named_alike(later))) ||
        (is_time && (both_texts || both_ids))) {
      return later;
    }
    const column_pair outer(first, third);
    const bool may_be_kind =
        outline_.has_header ? names_edge_kind(name(second)) : is_text(first) && is_text(third);
    const bool is_kind =
        is_text(second) && has_few_values(second, outer) && in_sample_.between(first, second) == 0;
    return may_be_kind && is_kind ? std::optional(outer) : std::nullopt;
  }

  const table& edges_;
  const table_outline& outline_;
  std::size_t rows_;
  std::size_t width_;
  shared_values in_sample_;
  std::vector<column_profile> columns_;
  column_pair usual_{0, 1};
};

}  // namespace

column_pair choose_ends(const table& edges, const dataset_request& request,
                        dataset_summary& summary) {
  const text_row& names = edges.outline().columns;
  const auto named = named_ends(names);
  column_pair ends = named.value_or(column_pair(0, 1));
  if (!named && (request.source_column.empty() || request.target_column.empty())) {
    const end_evidence evidence(edges);
    ends = evidence.usual();
    if (request.source_column.empty() && request.target_column.empty()) {
      refuse_neighbour_columns(edges);
      ends = evidence.choose();
      refuse_implausible_ends(edges, ends);
    }
    if (ends != evidence.usual()) {
      summary.notes.push_back(
          fmt::format("{}: by their names or values, {} and {} are the ends. --source-column and "
                      "--target-column would choose others.",
                      edges.file().name(), shown(names[ends.first]), shown(names[ends.second])));
    }
  }
  if (!request.source_column.empty()) {
    ends.first = edges.column(request.source_column, "--source-column");
  }
  if (!request.target_column.empty()) {
    ends.second = edges.column(request.target_column, "--target-column");
  }
  if (request.source_column.empty() && request.target_column.empty())
    refuse_lists_as_ends(edges, ends);
  if (ends.first == ends.second) {
    edges.file().fail("source and target are one column. Set --source-column and --target-column.");
  }
  return ends;
}

}  // namespace amil::files
