#include "plugin/answers/cluster/traits.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <unordered_map>

namespace amil::answers {
namespace {

constexpr std::size_t most_traits = 6;
constexpr std::size_t members_to_read = 2000;
constexpr std::size_t vertices_for_baseline = 20000;
// A word or value must be this much more common than among all, and not by one vertex's chance.
constexpr double least_lift = 1.5;
constexpr double least_holders = 2;
// What fewer of the members hold must also be more than chance gives one of so many attributes.
constexpr double least_plain_share = 0.1;
// These can be typical of a cluster's style, but do not say what it is about.
constexpr auto function_words = std::to_array<std::string_view>(
    {"a",    "an",   "and", "are", "as",   "at",    "be",   "been", "but",   "by",    "can",
     "for",  "from", "had", "has", "have", "in",    "into", "is",   "it",    "its",   "not",
     "of",   "on",   "or",  "our", "such", "than",  "that", "the",  "their", "these", "they",
     "this", "to",   "was", "we",  "were", "which", "will", "with", "you",   "your"});
// In deviations, by which a number's mean must differ.
constexpr double least_shift = 0.5;

struct moments {
  double holders = 0;
  double sum = 0;
  double squares = 0;
};

// The attributes of some vertices, evenly spaced among the given ones.
class tally {
 public:
  tally(const subject& about, std::span<const std::uint32_t> vertices, std::size_t most)
      : rows_of_type_(about.names().type_names.size() + 1) {
    const input::attribute_table& table = about.attributes();
    ops::matrix dense(1, table.is_sparse() ? 0 : table.columns());
    const std::size_t count = std::min(most, vertices.size());
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t vertex = vertices[i * vertices.size() / count];
      if (table.missing(vertex)) continue;
      ++rows_;
      ++rows_of_type_[about.names().type_of(vertex)];
      if (table.is_sparse()) {
        const ops::csr& x = table.sparse();
        for (std::size_t e = x.offsets[vertex]; e < x.offsets[vertex + 1]; ++e) {
          add(x.indices[e], x.value(e));
        }
      } else {
        table.read(vertex, dense);
        for (std::uint32_t j = 0; j < dense.columns(); ++j) add(j, dense(0, j));
      }
    }
  }

  // The vertices that could have the group's attributes.
  double rows(const input::column_group& group) const {
    return group.type ? rows_of_type_[*group.type] : rows_;
  }
  moments of(std::uint32_t attribute) const {
    const auto found = seen_.find(attribute);
    return found != seen_.end() ? found->second : moments();
  }
  const std::unordered_map<std::uint32_t, moments>& seen() const { return seen_; }

 private:
  void add(std::uint32_t attribute, double value) {
    if (value == 0) return;
    moments& sums = seen_[attribute];
    sums = {sums.holders + 1, sums.sum + value, sums.squares + value * value};
  }

  double rows_ = 0;
  std::vector<double> rows_of_type_;
  std::unordered_map<std::uint32_t, moments> seen_;
};

// Its weight is in nats over the cluster's members: its term of the divergence from all vertices.
struct trait {
  double weight;
  std::uint32_t attribute;
  const char* prefix;
};

class trait_finder {
 public:
  trait_finder(const subject& about, const ops::grouping& members)
      : table_(about.attributes()), baseline_(about, members.rows, vertices_for_baseline) {
    for (const input::column_group& group : table_.groups()) {
      group_of_.resize(group.first + group.width, &group);
      if (group.kind == AMIL_VECTOR) continue;
      for (std::uint32_t j = group.first; j < group.first + group.width; ++j) {
        if (table_.is_number(j)) numbers_.push_back(j);
      }
    }
  }

  std::vector<std::string> traits(const tally& cluster) const {
    std::vector<trait> found;
    for (const std::uint32_t j : numbers_) add_if_shifted(cluster, j, found);
    for (const auto& entry : cluster.seen()) add_if_common(cluster, entry.first, found);
    std::ranges::sort(found, {}, [](const trait& t) { return std::pair(-t.weight, t.attribute); });
    std::vector<std::string> names;
    for (const trait& each : found) {
      const std::string name = each.prefix + table_.name_of(each.attribute);
      if (std::ranges::find(names, name) == names.end()) names.push_back(name);
      if (names.size() == most_traits) break;
    }
    return names;
  }

 private:
  void add_if_common(const tally& cluster, std::uint32_t j, std::vector<trait>& found) const {
    const input::column_group& group = *group_of_[j];
    const double holders = cluster.of(j).holders;
    if (group.kind == AMIL_VECTOR || table_.is_number(j) || holders < least_holders) return;
    const double lift = holders / cluster.rows(group) /
                        (std::max(baseline_.of(j).holders, 1.0) / baseline_.rows(group));
    if (lift < least_lift) return;
    const double weight = holders * std::log(lift);
    const double surprise = weight - holders + holders / lift;  // Poisson's log likelihood ratio.
    if (holders < least_plain_share * cluster.rows(group) && surprise < std::log(table_.columns()))
      return;
    if (group.kind == AMIL_TEXT && std::ranges::count(function_words, table_.name_of(j)) != 0)
      return;
    found.push_back({weight, j, ""});
  }

  void add_if_shifted(const tally& cluster, std::uint32_t j, std::vector<trait>& found) const {
    const input::column_group& group = *group_of_[j];
    const double rows = cluster.rows(group);
    const double mean = baseline_.of(j).sum / baseline_.rows(group);
    const double variance = baseline_.of(j).squares / baseline_.rows(group) - mean * mean;
    constexpr double rounding = 1e-12;
    if (rows < least_holders || !(variance > rounding * mean * mean)) return;
    const double shift = (cluster.of(j).sum / rows - mean) / std::sqrt(variance);
    if (std::abs(shift) < least_shift) return;
    const bool is_date = group.kind == AMIL_DATE;
    const char* above = is_date ? "late " : "high ";
    const char* below = is_date ? "early " : "low ";
    found.push_back({rows * shift * shift / 2, j, shift > 0 ? above : below});
  }

  const input::attribute_table& table_;
  tally baseline_;
  std::vector<const input::column_group*> group_of_;
  std::vector<std::uint32_t> numbers_;
};

}  // namespace

std::vector<std::vector<std::string>> traits_of(const subject& about,
                                                const ops::grouping& members) {
  std::vector<std::vector<std::string>> traits(members.starts.size() - 1);
  if (!about.has_tables() || about.attributes().groups().empty()) return traits;
  const trait_finder finder(about, members);
  ops::parallel_for(traits.size(), [&](std::size_t number) {
    about.poll();
    traits[number] = finder.traits(tally(about, members[number], members_to_read));
  });
  return traits;
}

}  // namespace amil::answers
