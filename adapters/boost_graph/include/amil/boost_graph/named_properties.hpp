// Attributes, weights and embeddings that a boost::dynamic_properties knows by name.
#pragma once

#include <amil/amil.hpp>
#include <amil/boost_graph/copied_tables.hpp>
#include <amil/boost_graph/workers.hpp>

#include <boost/any.hpp>
#include <boost/container_hash/hash.hpp>
#include <boost/property_map/dynamic_property_map.hpp>
#include <boost/property_map/function_property_map.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <functional>
#include <iomanip>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <typeinfo>
#include <unordered_map>
#include <utility>
#include <vector>

namespace amil::detail {

using name_list = std::vector<std::string>;

inline std::string quoted_list(const name_list& names) {
  std::ostringstream text;
  for (const std::string& name : names) text << (text.tellp() > 0 ? "," : "") << std::quoted(name);
  return text.str();
}

using to_double = double (*)(const boost::any&);

template <class Number, class... Others>
to_double converter_among(const std::type_info& type) {
  if (type == typeid(Number)) {
    return [](const boost::any& any) { return static_cast<double>(boost::any_cast<Number>(any)); };
  }
  if constexpr (sizeof...(Others) != 0) return converter_among<Others...>(type);
  return nullptr;
}

// Null unless the type is a number.
inline to_double converter_for(const std::type_info& type) {
  return converter_among<double, float, long double, bool, signed char, unsigned char, short,
                         unsigned short, int, unsigned, long, unsigned long, long long,
                         unsigned long long>(type);
}

struct numeric_property {
  double operator()(const boost::any& key) const { return convert(map->get(key)); }

  boost::dynamic_property_map* map;
  to_double convert;
};

// The properties of one kind of key: those of the vertices, or those of the edges.
class named_properties {
 public:
  static constexpr const char* embedding_name = "embedding";

  named_properties(boost::dynamic_properties& all, const std::type_info& key, const char* kind)
      : all_(all), key_(key), kind_(kind) {}

  numeric_property numeric(const std::string& name) const {
    boost::dynamic_property_map* map = find(name);
    if (map == nullptr || converter_for(map->value()) == nullptr) {
      throw error(AMIL_INVALID_INPUT, "There is no numeric " + kind_ + " property '" + name +
                                          "'. The numeric ones are [" +
                                          quoted_list(all_names(true)) + "].");
    }
    return {map, converter_for(map->value())};
  }

  // Those that the options name, or else all, for the library to choose from.
  void read(const name_list& asked, const std::optional<model>& earlier,
            const std::vector<boost::any>& vertices, copied_tables& tables) const {
    const name_list names = earlier         ? names_for(*earlier, asked)
                            : asked.empty() ? all_names()
                                            : asked;
    for (const std::string& name : names) {
      boost::dynamic_property_map* map = find(name);
      if (map == nullptr) {
        throw error(AMIL_INVALID_INPUT, "There is no " + kind_ + " property '" + name +
                                            "'. There are [" + quoted_list(all_names()) + "].");
      }
      copy(name, *map, vertices, tables.of_type(""));
    }
    if (!asked.empty()) tables.of_type("").insist_on_all();
  }

  // Null if there is none yet.
  boost::dynamic_property_map* embedding_map() const {
    boost::dynamic_property_map* map = find(embedding_name);
    if (map != nullptr && map->value() != typeid(std::string)) {
      throw error(AMIL_INVALID_INPUT,
                  "The vertex property 'embedding' must hold a std::string, to take the numbers "
                  "as text. Change its type, or leave it out and it will be added.");
    }
    return map;
  }

 private:
  static void copy(const std::string& name, boost::dynamic_property_map& map,
                   const std::vector<boost::any>& vertices, copied_table& table) {
    const to_double convert = converter_for(map.value());
    copied_column& column =
        table.add_column(name, AMIL_AUTOMATIC, convert ? AMIL_FLOAT64 : AMIL_UTF8);
    column.view.declared_text = 1;
    const bool is_string = map.value() == typeid(std::string);
    for (const boost::any& vertex : vertices) {
      if (convert != nullptr) {
        column.doubles.push_back(convert(map.get(vertex)));
      } else {
        column.add_text(is_string ? boost::any_cast<std::string>(map.get(vertex))
                                  : map.get_string(vertex));
      }
    }
  }

  name_list names_for(const model& earlier, const name_list& asked) const {
    name_list known;
    for (const column_info& column : columns_of(earlier)) {
      if (column.used()) known.push_back(column.name);
    }
    if (known.empty() && (!asked.empty() || earlier.summary().columns == 0)) return asked;
    if (known.empty()) {
      throw error(AMIL_INVALID_OPTION,
                  "The model was not trained on a table, so its columns have no names. List the "
                  "properties, in the model's order, in options.attributes.");
    }
    if (asked.empty()) return all_names();
    if (std::is_permutation(asked.begin(), asked.end(), known.begin(), known.end())) return asked;
    throw error(AMIL_INVALID_OPTION, "options.attributes names [" + quoted_list(asked) +
                                         "], but the model was trained on [" + quoted_list(known) +
                                         "].");
  }

  boost::dynamic_property_map* find(const std::string& name) const {
    for (auto each = all_.lower_bound(name); each != all_.end() && each->first == name; ++each) {
      if (each->second->key() == key_) return each->second.get();
    }
    return nullptr;
  }

  // In alphabetical order.
  name_list all_names(bool only_numbers = false) const {
    name_list names;
    for (const auto& [name, map] : all_) {
      const bool wanted = !only_numbers || converter_for(map->value()) != nullptr;
      if (wanted && find(name) == map.get() && name != embedding_name) names.push_back(name);
    }
    return names;
  }

  boost::dynamic_properties& all_;
  const std::type_info& key_;
  std::string kind_;
};

// Space-separated, with the fewest digits that read back as the same floats.
inline std::vector<std::string> rows_as_text(const embedding& rows, const workers& pool) {
  std::vector<std::string> texts(rows.rows());
  pool.for_each_block(rows.rows(), [&](std::size_t first, std::size_t last) {
    constexpr std::size_t longest_number = sizeof("-1.23456789e-38");
    std::vector<char> line(rows.dimensions() * longest_number);
    for (std::size_t row = first; row < last; ++row) {
      char* end = line.data();
      for (const float* value = rows.row(row); value != rows.row(row + 1); ++value) {
        end = std::to_chars(end, end + longest_number, *value).ptr;
        *end++ = ' ';
      }
      texts[row].assign(line.data(), end - 1);
    }
  });
  return texts;
}

// A property that owns its text, and so lives as long as the dynamic_properties that holds it.
template <class Vertex>
auto make_text_map() {
  const auto texts =
      std::make_shared<std::unordered_map<Vertex, std::string, boost::hash<Vertex>>>();
  return boost::make_function_property_map<Vertex>(
      [texts](const Vertex& vertex) -> std::string& { return (*texts)[vertex]; });
}

}  // namespace amil::detail
