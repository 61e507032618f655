#include "adapters/files/columns/encoding.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "adapters/files/error.hpp"

namespace amil::files {
namespace {

constexpr int encoding_version = 1;
constexpr auto kind_names = std::to_array<std::string_view>({"number", "category", "text"});

[[noreturn]] void fail_encoding() {
  throw error("the model's column encoding is damaged, or comes from a newer release.");
}

column_code column_from_json(const nlohmann::json& stored) {
  const auto kind = std::ranges::find(kind_names, stored.at("kind").get<std::string>());
  column_code column{stored.at("name").get<std::string>(),
                     static_cast<column_kind>(kind - kind_names.begin()),
                     stored.value("mean", 0.0F), stored.value("terms", std::vector<std::string>())};
  if (kind == kind_names.end() || !std::isfinite(column.mean)) fail_encoding();
  return column;
}

}  // namespace

std::string_view name_of(column_kind kind) { return kind_names[static_cast<std::size_t>(kind)]; }

std::string encoding_to_json(const input_encoding& encoding) {
  nlohmann::json stored;
  stored["column_encoding"] = encoding_version;
  stored["weight_column"] = encoding.weight_column;
  if (encoding.table) {
    stored["sparse"] = encoding.table->sparse;
    stored["id_column"] = encoding.table->id_column;
    stored["label_column"] = encoding.table->label_column;
    nlohmann::json& columns = stored["columns"] = nlohmann::json::array();
    for (const column_code& column : encoding.table->columns) {
      nlohmann::json& each = columns.emplace_back();
      each["name"] = column.name;
      each["kind"] = std::string(name_of(column.kind));
      if (column.kind == column_kind::number) {
        each["mean"] = column.mean;
      } else {
        each["terms"] = column.terms;
      }
    }
  }
  return stored.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

input_encoding encoding_from_json(const std::string& text) try {
  const auto stored = nlohmann::json::parse(text, nullptr, false);
  if (!stored.contains("column_encoding")) return {};
  if (stored.at("column_encoding").get<int>() != encoding_version) fail_encoding();
  input_encoding encoding{{}, stored.at("weight_column").get<std::string>()};
  if (!stored.contains("columns")) return encoding;
  table_encoding& table = encoding.table.emplace();
  table.sparse = stored.at("sparse").get<bool>();
  table.id_column = stored.at("id_column").get<std::string>();
  table.label_column = stored.at("label_column").get<std::string>();
  for (const auto& column : stored.at("columns")) table.columns.push_back(column_from_json(column));
  return encoding;
} catch (const nlohmann::json::exception&) {
  fail_encoding();
}

}  // namespace amil::files
