#include "adapters/files/formats/graphml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <map>
#include <unordered_map>

#include "adapters/files/bytes/text_encoding.hpp"
#include "adapters/files/collective.hpp"
#include "adapters/files/embedding/embedding_format.hpp"
#include "adapters/files/formats/graphml_document.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

// yEd keeps a vertex's label in markup of its own.
std::string_view value_of(pugi::xml_node data) {
  const pugi::xml_node markup = data.first_child();
  if (markup.type() != pugi::node_element) return trimmed(data.text().get());
  return trimmed(markup.child("y:NodeLabel").text().get());
}

// The items of a vector, written "1, 2" or "[1, 2]".
template <class Visit>
std::size_t for_each_item(std::string_view list, const Visit& visit) {
  if (list.starts_with('[') && list.ends_with(']')) list = list.substr(1, list.size() - 2);
  std::size_t index = 0;
  for (; !list.empty(); ++index) {
    const std::size_t comma = std::min(list.find(','), list.size());
    visit(index, trimmed(list.substr(0, comma)));
    list.remove_prefix(std::min(comma + 1, list.size()));
  }
  return index;
}

// Which columns the data of one kind of element fill.
class graphml_columns {
 public:
  graphml_columns(const graphml_document& document, std::span<const pugi::xml_node> elements,
                  std::string_view kind, std::vector<const char*> attributes)
      : attributes_(std::move(attributes)), keys_(document.keys_for(kind)) {
    for (const pugi::xml_node element : elements) {
      for (const pugi::xml_node data : element) {
        if (tag_of(data) == "data") meet(data.attribute("key").value(), value_of(data));
      }
    }
    for (const auto& [id, key] : keys_) {
      const std::string_view fallback = value_of(default_of(key));
      if (!fallback.empty() && graphml_document::is_for(key, kind)) {
        meet(id, fallback).fallback = fallback;
      }
    }
    lay_out(kind);
  }

  const text_row& names() const { return names_; }
  const text_row& types() const { return types_; }
  const text_row& dimensions() const { return dimensions_; }

  void fill(pugi::xml_node element, std::vector<std::string_view>& cells) const {
    cells = defaults_;
    for (std::size_t i = 0; i < attributes_.size(); ++i) {
      cells[i] = element.attribute(attributes_[i]).value();
    }
    for (const pugi::xml_node data : element) {
      if (tag_of(data) == "data") {
        put(*by_key_.at(data.attribute("key").value()), value_of(data), cells);
      }
    }
  }

 private:
  struct field {
    std::string_view name;
    bool is_vector = false;
    std::string_view type{};      // empty if its keys declare several types of number
    std::size_t declared_at = 0;  // past the file's end if it is not declared
    std::string_view fallback{};
    std::size_t first = 0;
    std::size_t width = 0;
  };

  // Keys with one name share a field: NetworkX declares a key for each type of value.
  field& meet(std::string_view id, std::string_view value) {
    field*& met = by_key_[id];
    if (met == nullptr) {
      const pugi::xml_node key = keys_.contains(id) ? keys_.at(id) : pugi::xml_node();
      const std::string_view type = key.attribute("attr.type").as_string("string");
      const bool drawn = std::string_view(key.attribute("yfiles.type").value()) == "nodegraphics";
      const std::string_view name =
          key.attribute("attr.name").as_string(drawn ? "label" : id.data());
      field*& named = by_name_[name];
      if (named == nullptr) {
        const bool list = type.starts_with("vector_") || key.attribute("attr.list");
        named = &fields_.emplace_back(field{name, list && !type.ends_with("string")});
        named->type = type;
        // Our own keys go with these names. Another tool's embedding_0 may well be an attribute.
        if (is_dimension_name(name) &&
            id == fmt::format("z{}", name.substr(dimension_prefix.size())))
          dimensions_.emplace_back(name);
        named->declared_at = key.offset_debug();
      }
      if (named->type != type && named->type != "string")
        named->type = type == "string" ? type : "";
      met = named;
    }
    const auto items = met->is_vector ? for_each_item(value, [](auto, auto) {}) : !value.empty();
    met->width = std::max<std::size_t>(met->width, items);
    return *met;
  }

  void lay_out(std::string_view kind) {
    for (const char* attribute : attributes_) {
      names_.push_back(kind == "node" ? "node id" : attribute);
    }
    types_.resize(names_.size());
    fields_.sort([](const field& a, const field& b) { return a.declared_at < b.declared_at; });
    for (field& each : fields_) {
      each.first = names_.size();
      for (std::size_t i = 0; i < each.width; ++i) {
        names_.push_back(each.is_vector ? fmt::format("{}[{}]", each.name, i)
                                        : std::string(each.name));
        types_.emplace_back(each.type);
      }
    }
    defaults_.resize(names_.size());
    for (const field& each : fields_) put(each, each.fallback, defaults_);
  }

  static void put(const field& into, std::string_view value, std::vector<std::string_view>& cells) {
    std::fill_n(cells.begin() + into.first, into.width, into.is_vector ? "" : value);
    if (!into.is_vector) return;
    for_each_item(value,
                  [&](std::size_t i, std::string_view item) { cells[into.first + i] = item; });
  }

  std::vector<const char*> attributes_;
  std::map<std::string_view, pugi::xml_node> keys_;
  std::list<field> fields_;
  std::unordered_map<std::string_view, field*> by_key_;
  std::unordered_map<std::string_view, field*> by_name_;
  text_row names_;
  text_row types_;
  text_row dimensions_;
  std::vector<std::string_view> defaults_;
};

// Every rank gets the outline that rank 0 finds.
table_outline outline_of(const ops::ranks& ranks, const graphml_columns& columns,
                         std::span<const pugi::xml_node> elements) {
  const bool holds = ranks.own() == 0;
  table_outline outline{"GraphML", gather_texts(ranks, holds ? columns.names() : text_row{}), true};
  outline.declared_types = gather_texts(ranks, holds ? columns.types() : text_row{});
  outline.earlier_embedding = gather_texts(ranks, holds ? columns.dimensions() : text_row{});
  for (const std::string& type : outline.declared_types)
    outline.declared_text.push_back(type == "string");
  const std::size_t width = outline.columns.size();
  text_row sample;
  std::vector<std::string_view> cells;
  for (std::size_t row = 0; row < elements.size() && row < 1000 && sample.size() < 1 << 16; ++row) {
    columns.fill(elements[row], cells);
    sample.insert(sample.end(), cells.begin(), cells.end());
  }
  sample = gather_texts(ranks, std::move(sample));
  for (auto row = sample.begin(); row != sample.end(); row += width) {
    outline.sample.emplace_back(row, row + width);
  }
  return outline;
}

class graphml_table final : public table {
 public:
  graphml_table(std::shared_ptr<const graphml_document> document,
                std::span<const pugi::xml_node> elements, std::unique_ptr<graphml_columns> columns)
      : table(document->file, outline_of(document->file.ranks(), *columns, elements)),
        document_(std::move(document)),
        elements_(elements),
        columns_(std::move(columns)) {
    constexpr std::size_t piece_rows = 4096;
    std::vector<std::uint64_t> counts(elements.size() / piece_rows, piece_rows);
    counts.push_back(elements.size() % piece_rows);
    set_pieces(counts);
  }

  void scan(std::size_t piece, const row_visitor& visit) const override {
    std::vector<std::string_view> cells;
    for (std::uint64_t row = start_of(piece); row < start_of(piece + 1); ++row) {
      columns_->fill(elements_[row], cells);
      const auto place = static_cast<std::uint64_t>(elements_[row].offset_debug());
      if (!std::ranges::all_of(cells, is_utf8)) fail(place, not_utf8);
      visit({cells, row, place});
    }
  }

 private:
  std::uint64_t line_at(std::uint64_t place) const override { return document_->line_at(place); }

  std::shared_ptr<const graphml_document> document_;
  std::span<const pugi::xml_node> elements_;
  std::unique_ptr<graphml_columns> columns_;
};

}  // namespace

graphml_graph read_graphml(const input_file& file) {
  const ops::ranks& ranks = file.ranks();
  const auto document = std::make_shared<graphml_document>(file);
  together(ranks, [&] {
    if (ranks.own() == 0) document->parse();
  });
  const auto table_of = [&](const auto& elements, auto kind, std::vector<const char*> attributes) {
    auto columns =
        std::make_unique<graphml_columns>(*document, elements, kind, std::move(attributes));
    return std::make_shared<graphml_table>(document, elements, std::move(columns));
  };
  graphml_graph graph{table_of(document->nodes, "node", {"id"}),
                      table_of(document->edges, "edge", {"source", "target"})};
  graph.directed = std::string_view(document->graph.attribute("edgedefault").value()) == "directed";
  graph.edges_directed = document->directed;
  const graphml_columns own(*document, {&document->graph, 1}, "graph", {});
  std::vector<std::string_view> cells;
  own.fill(document->graph, cells);
  for (std::size_t i = 0; i < cells.size(); ++i)
    graph.data.push_back({own.names()[i], own.types()[i], std::string(cells[i])});
  return graph;
}

}  // namespace amil::files
