// What the name of a column says of its content.
#pragma once

#include <algorithm>
#include <array>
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

// Such as "store_id", "CountryID" or "zip code", but not "LIPID".
inline bool is_code_name(std::string_view name) {
  const std::string key = name_key(name);
  if (key == "zip" || key.ends_with("zipcode") || key.ends_with("postcode") ||
      key.ends_with("postalcode")) {
    return true;
  }
  if (name.size() < 3 || !key.ends_with("id")) return false;
  const char before = name[name.size() - 3];
  return std::string_view("_ -.").find(before) != std::string_view::npos ||
         (before >= 'a' && before <= 'z' && name[name.size() - 2] == 'I');
}

inline bool is_label_name(std::string_view name) {
  const std::string key = name_key(name);
  return key == "label" || key == "class" || key == "classlabel" || key == "target";
}

}  // namespace amil::ops
