#include "adapters/cli/flags/model_flags.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>

#include <string_view>

namespace amil::cli {
namespace {

std::string value_hint(const amil_option_info& row) {
  const std::string_view type = row.type;
  if (type == "choice") return row.range;
  if (type == "boolean") return "true|false";
  return type == "integer" ? "N" : "X";
}

std::string help_with_defaults(const amil_option_info& row) {
  const std::string_view name = row.name;
  const bool differs = name != "preset" && std::string_view(row.default_value) != row.paper_value;
  return differs ? fmt::format("{} [{}; paper: {}]", row.help, row.default_value, row.paper_value)
                 : fmt::format("{} [{}]", row.help, row.default_value);
}

}  // namespace

flag_group model_flags::flags() {
  flag_group group{"Model", {}};
  for (const amil_option_info& row : option_table()) {
    const std::string name = row.name;
    if (name == "threads") continue;  // Every command has that flag.
    const auto set = [this, name](const std::string& value) {
      checked(given_.set(name, value), library::linked());
    };
    group.flags.push_back({"--" + boost::replace_all_copy(name, "_", "-"), value_hint(row),
                           help_with_defaults(row), set});
  }
  return group;
}

amil::options model_flags::options(const context& here) const {
  return amil::options(given_).set("threads", here.threads);
}

}  // namespace amil::cli
