// Attributes, weights and embeddings that a boost::dynamic_properties knows by name.
#pragma once

#include <amil/amil.hpp>
#include <amil/boost_graph/attribute_rows.hpp>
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

// A model keeps the names of its columns in its metadata, as JSON.
constexpr std::string_view names_prefix = R"({"vertex_properties":[)";

inline std::string metadata_for(const name_list& names) {
  return std::string(names_prefix) + quoted_list(names) + "]}";
}

inline std::optional<name_list> names_in(const std::string& metadata) {
  if (metadata.rfind(names_prefix, 0) != 0) return std::nullopt;
  std::istringstream text(metadata.substr(names_prefix.size()));
  name_list names;
  for (; text.peek() == '"'; text.ignore()) text >> std::quoted(names.emplace_back());
  return names;
}

using to_float = float (*)(const boost::any&);

template <class Number, class... Others>
to_float converter_among(const std::type_info& type) {
  if (type == typeid(Number)) {
    return [](const boost::any& any) { return static_cast<float>(boost::any_cast<Number>(any)); };
  }
  if constexpr (sizeof...(Others) != 0) return converter_among<Others...>(type);
  return nullptr;
}

// Null unless the type is a number.
inline to_float converter_for(const std::type_info& type) {
  return converter_among<double, float, long double, bool, signed char, unsigned char, short,
                         unsigned short, int, unsigned, long, unsigned long, long long,
                         unsigned long long>(type);
}

struct numeric_property {
  float operator()(const boost::any& key) const { return convert(map->get(key)); }

  boost::dynamic_property_map* map;
  to_float convert;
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
                                          quoted_list(numeric_names()) + "].");
    }
    return {map, converter_for(map->value())};
  }

  // The columns: the model's own if there is one, else those that the options name, else all.
  name_list attribute_names(const name_list& asked, const std::optional<model>& earlier) const {
    if (!earlier) return asked.empty() ? numeric_names() : asked;
    const std::optional<name_list> known = names_in(earlier->metadata());
    if (!known) {
      if (!asked.empty() || earlier->summary().columns == 0) return asked;
      throw error(AMIL_INVALID_OPTION,
                  "The model was not trained on dynamic_properties, so its columns have no names. "
                  "List the properties, in the model's order, in options.attributes.");
    }
    if (!asked.empty() &&
        !std::is_permutation(asked.begin(), asked.end(), known->begin(), known->end())) {
      throw error(AMIL_INVALID_OPTION, "options.attributes names [" + quoted_list(asked) +
                                           "], but the model was trained on [" +
                                           quoted_list(*known) + "].");
    }
    return *known;
  }

  attribute_rows read(const name_list& names, const std::vector<boost::any>& vertices,
                      const vertex_namer& name) const {
    std::vector<numeric_property> columns;
    columns.reserve(names.size());
    for (const std::string& each : names) columns.push_back(numeric(each));
    attribute_rows table(vertices.size());
    table.names = names;
    table.widen(names.size());
    for (std::size_t row = 0; row < vertices.size(); ++row) {
      table.measure(row, names.size(), name);
      float* out = table.own_row(row);
      for (const numeric_property& column : columns) *out++ = column(vertices[row]);
    }
    return table;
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
  boost::dynamic_property_map* find(const std::string& name) const {
    for (auto each = all_.lower_bound(name); each != all_.end() && each->first == name; ++each) {
      if (each->second->key() == key_) return each->second.get();
    }
    return nullptr;
  }

  // In alphabetical order.
  name_list numeric_names() const {
    name_list names;
    for (const auto& [name, map] : all_) {
      if (find(name) == map.get() && converter_for(map->value()) != nullptr) names.push_back(name);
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
