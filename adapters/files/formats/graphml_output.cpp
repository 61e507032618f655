#include "adapters/files/formats/graphml_output.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <iterator>

#include "adapters/files/attribute_rows.hpp"
#include "adapters/files/embedding/embedding_format.hpp"
#include "adapters/files/embedding/escape.hpp"
#include "adapters/files/text/cells.hpp"
#include "ops/ranks/delivery.hpp"

namespace amil::files {
namespace {

// The first four are inferred, in this order. The others are only ever declared.
enum xml_type : std::uint8_t { xml_boolean, xml_long, xml_double, xml_string, xml_int, xml_float };
constexpr auto xml_type_names =
    std::to_array({"boolean", "long", "double", "string", "int", "float"});

// A bit for each type that cannot hold the cell.
std::uint64_t unfit_types(std::string_view cell, char decimal_mark) {
  if (is_missing(cell)) return 0;
  const std::string_view digits = cell.substr(cell[0] == '-' ? 1 : 0);
  const bool whole = canonical_integer(digits).has_value();
  // Codes such as 007, and integers too long for a double, would not come back as they were.
  const bool is_code = !whole && std::ranges::all_of(digits, is_digit);
  const bool boolean = lower_case(cell) == "true" || lower_case(cell) == "false";
  const bool real = !is_code && !boolean && written_float(cell, decimal_mark);
  return !boolean << xml_boolean | !whole << xml_long | !real << xml_double;
}

// The declared type if it holds the values, and otherwise the narrowest that does.
xml_type type_for(std::string_view declared, std::uint64_t unfit) {
  const auto fits = [&](int type) { return (unfit >> type & 1) == 0; };
  const auto type = xml_type(std::ranges::find(xml_type_names, declared) - xml_type_names.begin());
  // XML Schema's booleans may be 0 and 1.
  if (type == xml_boolean && (fits(xml_boolean) || fits(xml_long))) return type;
  if ((type == xml_int || type == xml_long) && fits(xml_long)) return type;
  if ((type == xml_float || type == xml_double) && fits(xml_double)) return type;
  if (type == xml_string) return type;
  return fits(xml_boolean)  ? xml_boolean
         : fits(xml_long)   ? xml_long
         : fits(xml_double) ? xml_double
                            : xml_string;
}

std::string xml_key(std::string_view id, std::string_view domain, std::string_view name,
                    xml_type type, std::string_view content = {}) {
  return fmt::format("<key id=\"{}\" for=\"{}\" attr.name=\"{}\" attr.type=\"{}\">{}</key>\n", id,
                     domain, xml_text(name), xml_type_names[type], content);
}

// The columns of a table, but for its ids, as <data> elements.
class carried_columns {
 public:
  carried_columns(const table& rows, std::string_view domain, std::vector<std::size_t> skipped,
                  std::optional<std::size_t> weight, std::string& keys)
      : decimal_mark_(rows.outline().separator == ';' ? ',' : '.') {
    std::vector<std::uint64_t> unfit(xml_string * rows.width());
    rows.scan_all([&](const table_row& row) {
      for (std::size_t column = 0; column < rows.width(); ++column) {
        const std::uint64_t types = unfit_types(row.cells[column], decimal_mark_);
        for (std::size_t type = 0; type < xml_string; ++type) {
          const std::atomic_ref flag(unfit[column * xml_string + type]);
          if ((types >> type & 1) != 0 && flag.load(std::memory_order_relaxed) == 0) flag = 1;
        }
      }
    });
    rows.ranks().sum(unfit);
    // Past the keys of the domain's earlier tables.
    const std::size_t last = keys.rfind(fmt::format("<key id=\"{}", domain[0]));
    const std::size_t first_key = last < keys.size() ? std::stoul(keys.substr(last + 10)) + 1 : 0;
    for (std::size_t column = 0; column < rows.width(); ++column) {
      const std::string& name = rows.outline().columns[column];
      if (std::ranges::count(skipped, column) != 0 || (domain == "node" && is_dimension_name(name)))
        continue;
      std::uint64_t types = 0;
      for (std::size_t type = 0; type < xml_string; ++type) {
        if (unfit[column * xml_string + type] != 0) types |= 1 << type;
      }
      const xml_type type = type_for(rows.outline().declared_types[column], types);
      fields_.push_back({column, fmt::format("{}{}", domain[0], first_key + column), type});
      const bool unnamed_weight = column == weight && !rows.outline().has_header;
      keys += xml_key(fields_.back().key, domain,
                      unnamed_weight && type != xml_string ? "weight" : name, type);
    }
  }

  void append(std::string& out, const table_row& row) const {
    for (const field& each : fields_) {
      const std::string_view cell = row.cells[each.column];
      if (each.type == xml_string ? cell.empty() : is_missing(cell)) continue;
      const bool respelled = (each.type == xml_double || each.type == xml_float) &&
                             (decimal_mark_ != '.' || !plain_float(cell));
      out += fmt::format("<data key=\"{}\">{}</data>", each.key,
                         respelled ? fmt::to_string(written_double(cell, decimal_mark_).value_or(0))
                         : each.type == xml_boolean ? lower_case(cell)
                                                    : xml_text(cell));
    }
  }

 private:
  struct field {
    std::size_t column;
    std::string key;
    xml_type type;
  };

  char decimal_mark_;
  std::vector<field> fields_;
};

// Whether some pair is listed in both directions. Every rank calls it.
bool has_opposite_arcs(const amil_arcs& arcs, const ops::ranks& ranks) {
  // The lower end, the higher end, and a bit for the direction.
  ops::buffer<std::uint64_t> keys(arcs.count);
  for (std::size_t arc = 0; arc < arcs.count; ++arc) {
    const std::uint64_t low = std::min(arcs.sources[arc], arcs.targets[arc]);
    const std::uint64_t high = std::max(arcs.sources[arc], arcs.targets[arc]);
    keys[arc] = low << 32 | high << 1 | (arcs.sources[arc] != low ? 1 : 0);
  }
  const ops::delivery to_holders(
      ranks, keys.size(), [&](std::size_t arc) { return (keys[arc] >> 32) % ranks.count(); });
  keys = to_holders.send(std::move(keys));
  std::sort(keys.begin(), keys.end());
  const auto are_opposite = [](std::uint64_t one, std::uint64_t next) { return (one ^ next) == 1; };
  return ranks.any(std::adjacent_find(keys.begin(), keys.end(), are_opposite) != keys.end());
}

}  // namespace

void carried_data::choose_direction(const amil_arcs& arcs, const ops::ranks& ranks) {
  directed = ranks.any(arcs.weights != nullptr) && has_opposite_arcs(arcs, ranks);
}

void carried_data::carry_graph(const graphml_graph& graph) {
  directed = graph.directed;
  edges_directed = graph.edges_directed;
  for (std::size_t index = 0; index < graph.data.size(); ++index) {
    const auto& [name, type, value] = graph.data[index];
    keys +=
        xml_key(fmt::format("g{}", index), "graph", name, type_for(type, unfit_types(value, '.')));
    graph_data += fmt::format("<data key=\"g{}\">{}</data>\n", index, xml_text(value));
  }
}

text_list carried_data::carry_vertices(const table& rows, std::optional<std::size_t> id_column) {
  const carried_columns columns(rows, "node", {id_column.value_or(rows.width())}, {}, keys);
  std::vector<text_list> parts(rows.pieces());
  for_each_piece(rows.ranks(), rows.pieces(), [&](std::size_t piece) {
    text_list& part = parts[piece];
    rows.scan(piece, [&](const table_row& row) {
      std::string data;
      columns.append(data, row);
      part.push_back(data);
    });
  });
  return join_texts(parts);
}

void carried_data::carry_edges(const edge_source& source, const text_list& sources,
                               const text_list& targets, const arc_list& arcs) {
  const std::size_t earlier = edges.size();
  if (!source.rows) {
    const std::string key = xml_key("weight", "edge", "weight", xml_double);
    if (arcs.weighted && keys.find(key) == std::string::npos) keys += key;
    edges.resize(earlier + ops::ceil_div(arcs.size(), light_block));
    ops::parallel_blocks(arcs.size(), light_block, [&](std::size_t first, std::size_t count) {
      std::string& out = edges[earlier + first / light_block];
      for (std::size_t arc = first; arc < first + count; ++arc) {
        out += fmt::format(R"(<edge source="{}" target="{}">)", xml_text(sources[arc]),
                           xml_text(targets[arc]));
        if (arcs.weighted) out += fmt::format("<data key=\"weight\">{}</data>", arcs.weights[arc]);
        out += "</edge>\n";
      }
    });
    return;
  }
  const table& rows = *source.rows;
  const pair_columns& ends = source.columns;
  const carried_columns columns(rows, "edge", {ends.source, ends.target}, ends.weight, keys);
  edges.resize(earlier + rows.pieces());
  for_each_piece(rows.ranks(), rows.pieces(), [&](std::size_t piece) {
    std::string& out = edges[earlier + piece];
    rows.scan(piece, [&](const table_row& row) {
      const bool differs =
          row.index < edges_directed.size() && edges_directed[row.index] != directed;
      const char* direction = !differs   ? ""
                              : directed ? R"( directed="false")"
                                         : R"( directed="true")";
      out += fmt::format(R"(<edge source="{}" target="{}"{}>)", xml_text(sources[row.index]),
                         xml_text(targets[row.index]), direction);
      columns.append(out, row);
      out += "</edge>\n";
    });
  });
}

std::uint64_t carried_data::bytes() const {
  std::uint64_t total = vertices ? vertices->bytes.size() + 8 * vertices->size() : 0;
  for (const std::string& part : edges) total += part.capacity();
  return total;
}

std::string graphml_opening(const dataset& data, std::size_t dimensions) {
  const carried_data& carried = *data.carried;
  std::string out =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n" +
      carried.keys;
  const attribute_rows* matrix = carried.vertices ? nullptr : data.attribute_storage.get();
  for (std::size_t column = 0; matrix != nullptr && column < matrix->columns; ++column) {
    out += xml_key(fmt::format("x{}", column), "node", fmt::format("feature_{}", column),
                   xml_double, matrix->sparse() ? "<default>0</default>" : "");
  }
  for (std::size_t dimension = 0; dimension < dimensions; ++dimension) {
    out += xml_key(fmt::format("z{}", dimension), "node", dimension_name(dimension), xml_double);
  }
  return out + fmt::format("<graph edgedefault=\"{}\">\n{}",
                           carried.directed ? "directed" : "undirected", carried.graph_data);
}

void append_graphml_vertex(std::string& out, const dataset& data, std::size_t row,
                           std::span<const float> values) {
  fmt::memory_buffer text;
  const auto append = [&](char prefix, std::size_t index, float value) {
    fmt::format_to(fmt::appender(text), FMT_COMPILE("<data key=\"{}{}\">{}</data>"), prefix, index,
                   value);
  };
  out += fmt::format("<node id=\"{}\">", xml_text(data.ids[row]));
  if (data.carried->vertices) {
    out += (*data.carried->vertices)[row];
  } else if (data.attribute_storage) {
    data.attribute_storage->visit_row(
        row, [&](auto column, float value) { append('x', column, value); });
  }
  for (std::size_t index = 0; index < values.size(); ++index) append('z', index, values[index]);
  out.append(text.data(), text.size()).append("</node>\n");
}

}  // namespace amil::files
