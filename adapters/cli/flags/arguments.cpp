#include "adapters/cli/flags/arguments.hpp"

#include "adapters/cli/flags/config_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <CLI/CLI.hpp>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <charconv>
#include <map>
#include <sstream>

namespace amil::cli {
namespace {

constexpr std::size_t help_indent = 32;
constexpr std::size_t help_width = 100;

constexpr const char* exit_codes_help =
    "Exit codes: 0 done, 1 internal error, 2 usage, 3 input, 4 output, 5 memory, 6 checkpoint\n"
    "refused, 7 training diverged, 128 + N stopped by signal N.";

struct flag_text {
  std::vector<std::string> values;
  std::string origin;  // The config file and a colon, or nothing for the command line.
};
using flag_texts = std::map<std::string, flag_text>;

[[noreturn]] void misused(const std::string& message) { throw failure(exit_code::usage, message); }

const flag* find_flag(const usage& command, const std::string& name) {
  for (const flag_group& group : command.groups) {
    for (const flag& each : group.flags) {
      if (each.name == name) return &each;
    }
  }
  return nullptr;
}

std::string wrapped(const std::string& text) {
  std::istringstream words(text);
  std::string lines;
  std::size_t column = help_indent;
  for (std::string word; words >> word; column += word.size() + 1) {
    const bool full = column + word.size() > help_width;
    if (!lines.empty()) lines += full ? '\n' : ' ';
    if (full) column = help_indent;
    lines += word;
  }
  return lines;
}

std::string help_footer(const std::string& program, const std::vector<std::string>& examples) {
  std::string text = "Examples:\n";
  for (const std::string& each : examples) text += fmt::format("  {} {}\n", program, each);
  return fmt::format("{}\n{}", text, exit_codes_help);
}

void declare_flags(CLI::App& parser, const usage& command) {
  for (const flag_group& group : command.groups) {
    for (const flag& each : group.flags) {
      const std::string help = wrapped(each.required ? each.help + " Required." : each.help);
      CLI::Option* option = each.value.empty()
                                ? parser.add_flag(each.name)
                                : parser.add_option(each.name)->type_name(each.value);
      if (each.value.starts_with('[')) option->expected(0, 1);
      option->description(help)->group(group.title)->take_all();
    }
  }
}

// Lines of `name = value`, for every command that has the flag or, under [command], for that one.
flag_texts read_config(const std::filesystem::path& path, const usage& chosen,
                       const std::vector<usage>& commands) {
  flag_texts found;
  for (const config_entry& item : read_config_file(path)) {
    const std::string name =
        "--" + boost::replace_all_copy(boost::to_lower_copy(item.name), "_", "-");
    const auto takes_it = [&](const usage& command) {
      return (item.section.empty() || item.section == command.name) &&
             find_flag(command, name) != nullptr;
    };
    if (takes_it(chosen)) {
      found[name] = {item.values, path.string() + ": "};
    } else if (std::ranges::none_of(commands, takes_it)) {
      misused(fmt::format("{}: there is no option '{}'. Write each as a line such as: epochs = 50",
                          path.string(),
                          item.section.empty() ? item.name : item.section + '.' + item.name));
    }
  }
  return found;
}

struct assign_text {
  const std::string& text;

  void operator()(bool* target) const { *target = CLI::detail::to_flag_value(text) > 0; }
  void operator()(std::uint64_t* target) const { number(*target, "a whole number, 0 or more"); }
  void operator()(double* target) const { number(*target, "a number"); }
  void operator()(std::string* target) const { *target = text; }
  void operator()(const flag_parser& parse) const { parse(text); }

  // An unset shell variable must not pass for a flag that was left out.
  void operator()(std::filesystem::path* target) const {
    if (text.empty()) misused("the file name is empty.");
    *target = text;
  }

  void operator()(std::vector<std::string>* target) const {
    std::ranges::copy(CLI::detail::split(text, ','), std::back_inserter(*target));
  }

  template <class Number>
  void number(Number& target, const char* expected) const {
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), target);
    if (fault != std::errc() || end != text.data() + text.size()) {
      misused(fmt::format("'{}' is not {}.", text, expected));
    }
  }
};

void assign(const flag& to, const flag_text& given) try {
  const bool list = to.repeats || std::holds_alternative<std::vector<std::string>*>(to.target);
  const bool file = std::holds_alternative<std::filesystem::path*>(to.target);
  // A later setting may override an earlier one, but a second file would silently drop the first.
  if (given.values.size() > 1 && (file || (!list && !given.origin.empty()))) {
    misused(fmt::format("takes one value, not '{}'.", fmt::join(given.values, "' and '")));
  }
  for (const std::string& text : given.values) std::visit(assign_text{text}, to.target);
} catch (const std::exception& cause) {
  misused(fmt::format("{}{}: {}", given.origin, to.name, cause.what()));
}

void assign_all(const CLI::App& parsed, const usage& command, flag_texts from_config) {
  for (const flag_group& group : command.groups) {
    for (const flag& each : group.flags) {
      const CLI::Option& option = *parsed.get_option(each.name);
      if (option.count() > 0) {
        assign(each, {option.results(), ""});
      } else if (from_config.contains(each.name)) {
        assign(each, from_config[each.name]);
      } else if (each.required) {
        misused(fmt::format("{} needs {} {}.", command.name, each.name, each.value));
      }
    }
  }
}

}  // namespace

request parse_arguments(const std::string& program, const std::vector<usage>& commands,
                        std::span<const char* const> arguments) {
  const std::string first = arguments.size() > 1 ? arguments[1] : "--help";
  const auto chosen = std::ranges::find(commands, first, &usage::name);

  CLI::App parser("Vertex embeddings for attributed graphs, on CPUs.", program);
  parser.get_formatter()->column_width(help_indent);
  parser.set_version_flag("--version", fmt::format("{} {}", program, AMIL_RELEASE));
  std::vector<std::string> first_examples;
  for (const usage& each : commands) {
    parser.add_subcommand(each.name, each.summary)->footer(help_footer(program, each.examples));
    if (!each.examples.empty()) first_examples.push_back(each.examples.front());
  }
  parser.footer(help_footer(program, first_examples));
  if (arguments.size() <= 1) return {parser.help(), 0, {}};

  // Declaring only the flags that can be used keeps start-up short.
  std::string config;
  if (chosen != commands.end()) {
    CLI::App& subcommand = *parser.get_subcommand(first);
    subcommand.add_option("--config", config, "Read options from lines such as: epochs = 50")
        ->type_name("FILE");
    declare_flags(subcommand, *chosen);
  }
  const std::string hint =
      fmt::format("See '{} {}--help'.", program, chosen != commands.end() ? first + " " : "");
  try {
    parser.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::ParseError& cause) {
    std::ostringstream text;
    if (parser.exit(cause, text, text) == 0) return {text.str(), 0, {}};
    misused(fmt::format("{}. {}", cause.what(), hint));
  }
  if (chosen == commands.end()) misused(fmt::format("'{}' is not a command. {}", first, hint));

  const CLI::App& parsed = *parser.get_subcommand(first);
  assign_all(parsed, *chosen,
             parsed.count("--config") > 0 ? read_config(config, *chosen, commands) : flag_texts());
  return {"", static_cast<std::size_t>(chosen - commands.begin()), config};
}

}  // namespace amil::cli
