#include "adapters/files/layouts/edge_names.hpp"

#include <algorithm>
#include <array>

#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

constexpr auto end_names =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"source", "target"},
                                                                  {"src", "dst"},
                                                                  {"from", "to"},
                                                                  {"source", "destination"},
                                                                  {"src", "dest"},
                                                                  {"source", "dest"},
                                                                  {"src", "tgt"},
                                                                  {"src", "trg"},
                                                                  {"src", "target"},
                                                                  {"origin", "destination"},
                                                                  {"citing", "cited"},
                                                                  {"head", "tail"},
                                                                  {"subject", "object"},
                                                                  {"sender", "receiver"},
                                                                  {"sender", "recipient"},
                                                                  {"follower", "followee"},
                                                                  {"parent", "child"},
                                                                  {"start", "end"}});

// Matches "Source", "source_id", "FromNodeId" and Neo4j's ":START_ID(Person)".
bool names_end(std::string_view name, std::string_view word) {
  const std::string key = name_key(name.substr(0, name.find('(')));
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"", "id", "node", "nodeid", "nid", "vertex", "name"},
      [&](std::string_view filler) {
        return key.size() == word.size() + filler.size() &&
               ((key.starts_with(word) && key.ends_with(filler)) ||
                (key.starts_with(filler) && key.ends_with(word)));
      });
}

bool has_key_among(std::string_view name, std::initializer_list<std::string_view> keys) {
  return std::ranges::count(keys, name_key(name)) != 0;
}

}  // namespace

std::optional<column_pair> named_ends(const text_row& header) {
  const auto find = [&](std::string_view word) -> std::size_t {
    return std::ranges::find_if(header, [&](auto& name) { return names_end(name, word); }) -
           header.begin();
  };
  for (const auto& [source_name, target_name] : end_names) {
    const std::size_t source = find(source_name);
    if (source == header.size() || find(target_name) == header.size()) continue;
    // After two other columns, a plain "start" and "end" are times.
    if (source >= 2 && lower_case(header[source]) == "start") continue;
    return column_pair(source, find(target_name));
  }
  return std::nullopt;
}

bool is_numbered_pair(std::string_view left, std::string_view right) {
  if (left.empty() || left.size() != right.size()) return false;
  const auto [one, other] = std::ranges::mismatch(left, right);
  if (one == left.end() || !std::equal(one + 1, left.end(), other + 1)) return false;
  const std::string marks = lower_case(std::string{*one, *other});
  return marks == "uv" || (left.size() > 1 && (marks == "12" || marks == "ab"));
}

bool names_edge_kind(std::string_view name) {
  return has_key_among(name, {"predicate", "relation", "relationship", "rel", "type", "edgetype",
                              "relationtype", "reltype", "interaction", "action", "verb"});
}

bool names_record(std::string_view name) {
  static constexpr auto words = std::to_array<std::string_view>(
      {"order", "invoice", "transaction", "purchase", "session", "event", "review"});
  return ops::names_one_of(words, name);
}

bool names_measure(std::string_view name) {
  static constexpr auto words = std::to_array<std::string_view>(
      {"rating", "score", "quantity", "qty", "date", "time", "timestamp"});
  return ops::names_one_of(words, name);
}

bool names_row_number(std::string_view name) {
  return name == "#" ||
         has_key_among(name, {"index", "idx", "row", "rowid", "rownumber", "no", "nr", "serial"});
}

}  // namespace amil::files
