// The part of a dataset that meets the library's encoder, and its models.
#include <amil/amil.hpp>
#include <nlohmann/json.hpp>

#include "adapters/files/attribute_rows.hpp"
#include "adapters/files/columns/table_columns.hpp"
#include "adapters/files/error.hpp"
#include "plugin/abi/communicator.hpp"

namespace amil::files {

void dataset_request::follow(const model& trained) {
  const std::string metadata = trained.metadata();
  const auto kept = nlohmann::json::parse(metadata.substr(0, metadata.find('\n')), nullptr, false);
  const auto text = [&](const char* key) {
    return kept.contains(key) && kept[key].is_string() ? kept[key].get<std::string>() : "";
  };
  inherited = {text("id_column"), text("label_column"), {}};
  if (weight_column.empty()) weight_column = text("weight_column");
  if (type_column.empty() && more_features.empty()) type_column = text("type_column");
  if (!bipartite && !text("bipartite").empty()) bipartite = text("bipartite") == "yes";
  for (const column_info& column : columns_of(trained)) {
    if (column.used() && column.kind != AMIL_NUMBER) inherited.word_columns.push_back(column.name);
  }
}

std::string dataset_request::metadata() const {
  const nlohmann::json kept{
      {"id_column", id_column.empty() ? inherited.id_column : id_column},
      {"label_column", label_column.empty() ? inherited.label_column : label_column},
      {"weight_column", weight_column},
      {"type_column", type_column},
      {"bipartite", !bipartite   ? ""
                    : *bipartite ? "yes"
                                 : "no"}};
  return kept.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

attribute_source dataset::attributes() const {
  if (encoded) return *encoded;
  if (attribute_storage) return &attribute_storage->view;
  std::vector<const amil_table*> views;
  views.reserve(tables.size());
  for (const auto& each : tables) views.push_back(each.get());
  return views;
}

void dataset::encode(const simple_graph& graph, const options& settings,
                     const amil_communicator* communicator) {
  if (tables.empty()) return;
  try {
    encoded = amil::encode(graph, attributes().tables, settings);
  } catch (const amil::error& cause) {
    if (cause.status() != AMIL_INVALID_INPUT) throw;
    throw error(std::string(cause.what()) +
                "\nSee --columns, --ignore-columns, --category-column, --text-column and "
                "--date-order.");
  }
  tables.clear();
  summary.columns = encoded->columns();
  summary.attribute_columns = encoded->attributes().columns;
  summary.attribute_entries = ranks_of(communicator).total(encoded->attributes().entries);
  if (summary.attribute_columns != 0) return;
  summary.notes.emplace_back(
      "No column is a usable attribute, so the structure alone is embedded.");
}

}  // namespace amil::files
