// What the name of a column says of its content.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>

#include "ops/text/unicode.hpp"

namespace amil::ops {

// As `name_key` spells them, the likeliest first.
constexpr auto id_names =
    std::to_array<std::string_view>({"id", "nodeid", "vertexid", "node", "vertex"});

inline bool is_id_name(std::string_view name) {
  return std::ranges::count(id_names, name_key(name)) != 0;
}

// Such as "other_id", "osmid" or "index".
inline bool is_id_like_name(std::string_view name) {
  const std::string key = name_key(name);
  std::string words;
  write_words(name, words);
  words.erase(words.find_last_not_of('\0') + 1);
  return words.substr(words.rfind('\0') + 1) == "id" || name.ends_with("Id") ||
         name.ends_with("ID") || key == "osmid" || key == "index" || key == "idx" || key == "key" ||
         key.starts_with("unnamed") || is_id_name(name);
}

// Such as "store_id", "CountryID" or "zip code". Not "LIPID", nor what has an order all the same:
// "income_by_zipcode" or "year_id".
inline bool is_code_name(std::string_view name) {
  constexpr auto ordered = std::to_array<std::string_view>(
      {"per", "by", "in", "num", "count", "time", "date", "year", "month", "week", "day", "hour"});
  const std::string key = name_key(name);
  std::string words;
  write_words(name, words);
  const auto is_in_name = [&](std::string_view word) {
    bool found = key == std::string(word) + "id";
    for_each_term(words, [&](std::string_view own) { found |= own == word; });
    return found;
  };
  if (std::ranges::any_of(ordered, is_in_name)) return false;
  if (key == "zip" || key.ends_with("zipcode") || key.ends_with("postcode") ||
      key.ends_with("postalcode")) {
    return true;
  }
  if (name.size() < 3 || !key.ends_with("id")) return false;
  const char before = name[name.size() - 3];
  return std::string_view("_ -.").find(before) != std::string_view::npos ||
         (before >= 'a' && before <= 'z' && name[name.size() - 2] == 'I');
}

constexpr auto words_for_users = std::to_array<std::string_view>(
    {"user", "u", "customer", "cust", "client", "member", "reviewer", "visitor", "buyer", "shopper",
     "viewer", "listener", "reader", "player", "student", "patient", "employee", "author",
     "actor"});
constexpr auto words_for_items = std::to_array<std::string_view>(
    {"item",   "movie", "film",    "product",    "book",     "song",    "track", "artist",
     "anime",  "game",  "video",   "recipe",     "business", "article", "joke",  "sku",
     "album",  "app",   "hotel",   "restaurant", "venue",    "shop",    "store", "merchant",
     "course", "drug",  "project", "paper",      "post",     "tag",     "stock", "i"});

// "user", "users", "user_id", "userName" and the like, for any of the words.
inline bool names_one_of(std::span<const std::string_view> words, std::string_view name) {
  constexpr auto endings = std::to_array<std::string_view>(
      {"", "s", "id", "idx", "index", "key", "no", "code", "name", "title"});
  const std::string key = name_key(name);
  return std::ranges::any_of(words, [&](std::string_view word) {
    if (!key.starts_with(word)) return false;
    const std::string_view ending = std::string_view(key).substr(word.size());
    return word.size() > 1 ? std::ranges::count(endings, ending) != 0
                           : ending.empty() || ending == "id";
  });
}

inline bool names_users(std::string_view name) { return names_one_of(words_for_users, name); }
inline bool names_items(std::string_view name) { return names_one_of(words_for_items, name); }

inline bool is_label_name(std::string_view name) {
  const std::string key = name_key(name);
  return key == "label" || key == "class" || key == "classlabel" || key == "target";
}

}  // namespace amil::ops
