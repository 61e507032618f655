#include "plugin/storage/schema_json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <iomanip>
#include <limits>
#include <sstream>

#include "plugin/failure.hpp"

namespace amil::storage {
namespace {

using input::column_code;
using input::schema_origin;

// Rises when the same table would be fitted otherwise. A run that resumes cannot repeat an older
// fit, so it follows the schema as if it were inherited.
constexpr int fitting_rules = 2;

constexpr std::array origin_names{"fitted", "inherited", "format 1"};
constexpr std::array role_names{"used", "ignored", "label", "id"};
constexpr std::array mark_fields{std::pair("tag_separator", &column_code::tag_separator),
                                 std::pair("multiples_of", &column_code::multiples_of),
                                 std::pair("decimal_mark", &column_code::decimal_mark),
                                 std::pair("date_order", &column_code::date_order)};

[[noreturn]] void fail_schema() {
  throw failure(AMIL_INVALID_MODEL, "The model is damaged: its columns make no sense.");
}

template <class Names>
std::size_t position_among(const Names& names, const nlohmann::json& name) {
  const auto found = std::ranges::find(names, name.get<std::string>());
  if (found == names.end()) fail_schema();
  return found - names.begin();
}

amil_kind kind_named(const nlohmann::json& name) {
  for (int kind = AMIL_NUMBER; kind <= AMIL_VECTOR; ++kind) {
    if (name == input::name_of(static_cast<amil_kind>(kind))) return static_cast<amil_kind>(kind);
  }
  fail_schema();
}

nlohmann::json column_to_json(const column_code& code) {
  nlohmann::json stored{{"name", code.name}, {"role", role_names.at(code.role)}};
  if (!code.type.empty()) stored["type"] = code.type;
  if (!code.reason.empty()) stored["reason"] = code.reason;
  if (!code.used()) return stored;
  stored["kind"] = input::name_of(code.kind);
  stored["first"] = code.first;
  stored["missing"] = code.missing;
  if (!code.terms.empty()) stored["terms"] = code.terms;
  if (code.letter_pairs) stored["letter_pairs"] = true;
  if (!code.unit.empty()) stored["unit"] = code.unit;
  if (!code.fills.empty()) stored["fills"] = code.fills;
  if (!code.offsets.empty()) stored["offsets"] = code.offsets;
  for (const auto& [key, field] : mark_fields) {
    if (code.*field != 0) stored[key] = std::string(1, code.*field);
  }
  return stored;
}

column_code column_from_json(const nlohmann::json& stored) {
  column_code code{stored.at("name").get<std::string>(), stored.value("type", "")};
  code.role = static_cast<amil_role>(position_among(role_names, stored.at("role")));
  code.reason = stored.value("reason", "");
  if (!code.used()) return code;
  code.kind = kind_named(stored.at("kind"));
  code.first = stored.at("first").get<std::uint64_t>();
  code.missing = stored.at("missing").get<std::uint64_t>();
  code.terms = stored.value("terms", code.terms);
  code.letter_pairs = stored.value("letter_pairs", false);
  code.unit = stored.value("unit", "");
  code.offsets = stored.value("offsets", code.offsets);
  for (const auto& fill : stored.value("fills", nlohmann::json::array())) {
    code.fills.push_back(fill.is_null() ? NAN : fill.get<double>());
  }
  for (const auto& [key, field] : mark_fields) code.*field = stored.value(key, "")[0];
  return code;
}

std::shared_ptr<const input::schema> checked_schema(std::vector<column_code> columns,
                                                    schema_origin origin, std::size_t width) {
  auto made = std::make_shared<const input::schema>(std::move(columns), origin);
  std::size_t next = 0;
  for (const column_code* code : made->used()) {
    const bool single = code->kind == AMIL_NUMBER || code->kind == AMIL_DATE;
    if (code->first != next || code->width() == 0 || (single && code->width() != 1) ||
        (!code->offsets.empty() && code->offsets.size() != code->width()) ||
        !std::ranges::all_of(mark_fields,
                             [&](auto each) { return (code->*each.second & 128) == 0; })) {
      fail_schema();
    }
    next += code->width();
  }
  if (next != width) fail_schema();
  return made;
}

std::vector<column_code> columns_of_the_command(const nlohmann::json& stored) {
  std::vector<column_code> columns;
  for (const auto& each : stored.at("columns")) {
    column_code code{.name = each.at("name").get<std::string>(),
                     .kind = kind_named(each.at("kind"))};
    code.terms = each.value("terms", code.terms);
    if (code.kind == AMIL_NUMBER) code.fills = {each.at("mean").get<float>()};
    columns.push_back(std::move(code));
  }
  return columns;
}

// They were quoted by std::quoted, which is not quite JSON, and had no stand-in for a NaN.
std::vector<column_code> columns_of_dynamic_properties(const std::string& names) {
  std::vector<column_code> columns;
  for (std::istringstream text(names); text.peek() == '"'; text.ignore()) {
    columns.push_back({.name = "", .kind = AMIL_NUMBER, .fills = {NAN}});
    text >> std::quoted(columns.back().name);
  }
  return columns;
}

}  // namespace

std::string schema_to_json(const input::schema& columns) {
  nlohmann::json stored{{"origin", origin_names.at(static_cast<std::size_t>(columns.origin()))},
                        {"rules", fitting_rules},
                        {"columns", nlohmann::json::array()}};
  for (const column_code& code : columns.columns()) {
    stored["columns"].push_back(column_to_json(code));
  }
  return stored.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::shared_ptr<const input::schema> schema_from_json(const std::string& text,
                                                      std::size_t width) try {
  const auto stored = nlohmann::json::parse(text);
  std::vector<column_code> columns;
  for (const auto& each : stored.at("columns")) columns.push_back(column_from_json(each));
  auto origin = static_cast<schema_origin>(position_among(origin_names, stored.at("origin")));
  if (stored.value("rules", 1) != fitting_rules)
    origin = std::max(origin, schema_origin::inherited);
  return checked_schema(std::move(columns), origin, width);
} catch (const nlohmann::json::exception&) {
  fail_schema();
}

std::shared_ptr<const input::schema> schema_from_format_1(const std::string& host_metadata,
                                                          std::size_t width) try {
  constexpr std::string_view properties = R"({"vertex_properties":[)";
  std::vector<column_code> columns;
  if (host_metadata.starts_with(properties)) {
    columns = columns_of_dynamic_properties(host_metadata.substr(properties.size()));
  } else {
    // The checkpoint of a warm start has a second line.
    const std::string first_line = host_metadata.substr(0, host_metadata.find('\n'));
    const auto stored = nlohmann::json::parse(first_line, nullptr, false);
    if (!stored.contains("column_encoding") || !stored.contains("columns")) return nullptr;
    columns = columns_of_the_command(stored);
  }
  std::size_t next = 0;
  for (column_code& code : columns) code.first = std::exchange(next, next + code.width());
  return checked_schema(std::move(columns), schema_origin::format_1, width);
} catch (const nlohmann::json::exception&) {
  fail_schema();
}

}  // namespace amil::storage
