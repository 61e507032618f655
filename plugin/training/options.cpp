#include "plugin/training/options.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <type_traits>

#include "plugin/failure.hpp"

namespace amil::training {
namespace {

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// The readers check `text` against `range`, store it, and return its standard spelling.
using spelling = std::optional<std::string>;

template <class Number>
requires std::is_arithmetic_v<Number> spelling read_value(std::string_view text,
                                                          std::string_view range, Number& value) {
  const auto parsed = parse_number<Number>(text);
  const auto lowest = parse_number<Number>(range.substr(0, range.find(' ')));
  const auto highest = parse_number<Number>(range.substr(range.rfind(' ') + 1));
  if (!parsed || !(parsed >= lowest && parsed <= highest)) return std::nullopt;
  value = *parsed;
  return fmt::format("{}", value);
}

spelling read_value(std::string_view text, std::string_view range, std::optional<double>& value) {
  if (text == "auto") return "auto";
  return read_value(text, range.substr(range.find('0')), value.emplace());
}

spelling read_value(std::string_view text, std::string_view, bool& value) {
  value = text == "true" || text == "1";
  if (!value && text != "false" && text != "0") return std::nullopt;
  return value ? "true" : "false";
}

template <class Choice>
requires std::is_enum_v<Choice> spelling read_value(std::string_view text, std::string_view range,
                                                    Choice& value) {
  for (int number = 0; !range.empty(); ++number) {
    const std::string_view choice = range.substr(0, range.find('|'));
    value = static_cast<Choice>(number);
    if (text == choice) return std::string(text);
    range.remove_prefix(std::min(range.size(), choice.size() + 1));
  }
  return std::nullopt;
}

enum class scope {
  any,
  fixed,         // A trained model cannot change it.
  spectral_only  // The convolutional encoder takes only the paper's value.
};

struct option_row {
  amil_option_info info;
  scope applies;
  spelling (*read)(std::string_view text, std::string_view range, settings& into);
};

template <auto Field>
constexpr option_row row(const char* name, const char* range, const char* default_value,
                         const char* paper_value, scope applies, const char* help) {
  using value = std::remove_cvref_t<decltype(settings().*Field)>;
  const char* type = std::is_same_v<value, bool> ? "boolean"
                     : std::is_enum_v<value>     ? "choice"
                     : std::is_integral_v<value> ? "integer"
                                                 : "real";
  return {{name, type, range, default_value, paper_value, help},
          applies,
          [](std::string_view text, std::string_view within, settings& into) {
            return read_value(text, within, into.*Field);
          }};
}

// clang-format off
constexpr std::array option_rows{
  row<&settings::preset>("preset", "default|paper", "default", "paper", scope::fixed,
      "Gives the other options their values: `paper` is the published recipe to the letter"),
  row<&settings::dimensions>("dimensions", "1 to 1024", "64", "64", scope::fixed,
      "Length of each vertex's embedding"),
  row<&settings::epochs>("epochs", "0 to 1000000000", "40", "50", scope::any,
      "Training steps; 0 gives the untrained start"),
  row<&settings::seed>("seed", "0 to 18446744073709551615", "0", "0", scope::any,
      "Seed of every random draw"),
  row<&settings::threads>("threads", "0 to 4096", "0", "0", scope::any,
      "Threads to use; 0 means all. The result does not depend on it"),
  row<&settings::encoder>("encoder", "spectral|convolution", "spectral", "convolution", scope::fixed,
      "`spectral` takes its hops once, starts as PCA and trains on samples; "
      "`convolution` is a GCN trained on all vertices and all pairs"),
  row<&settings::trust>("trust", "auto, or 0 to 1", "auto", "auto", scope::fixed,
      "How far the spectral encoder relies on the edges; `auto` measures it, without labels"),
  row<&settings::latent>("latent", "modes|gaussian", "modes", "gaussian", scope::spectral_only,
      "The generator's input: points where embeddings are dense, or Gaussian noise"),
  row<&settings::batch_size>("batch_size", "2 to 65536", "512", "512", scope::spectral_only,
      "Vertices that the spectral encoder samples in a step, each with one neighbour"),
  row<&settings::width>("width", "1 to 8192", "128", "512", scope::fixed,
      "Units in each hidden layer of the generator and the discriminators"),
  row<&settings::attribute_discriminator>("attribute_discriminator", "true|false", "true", "true", scope::any,
      "Whether the attribute discriminator plays; without it the model is the paper's AMIL_ND"),
  row<&settings::topology_weight>("topology_weight", "0 to 1000", "7", "1", scope::any,
      "Weight of reconstructing the edges"),
  row<&settings::anchor_weight>("anchor_weight", "0 to 1000", "1", "0", scope::spectral_only,
      "Weight of staying near the spectral start"),
  row<&settings::adversarial_weight>("adversarial_weight", "0 to 1000", "0.3", "1", scope::any,
      "Weight of the adversarial game in the encoder's loss; 0 leaves the game out"),
  row<&settings::learning_rate>("learning_rate", "0 to 1e+30", "0.003", "0.001", scope::any,
      "Adam's rate for the encoder"),
  row<&settings::generator_rate>("generator_rate", "0 to 1e+30", "0.001", "0.001", scope::any,
      "Adam's rate for the generator"),
  row<&settings::discriminator_rate>("discriminator_rate", "0 to 1e+30", "0.005", "0.001", scope::any,
      "Adam's rate for the discriminators"),
  row<&settings::discriminator_momentum>("discriminator_momentum", "0 to 0.999", "0.5", "0.9", scope::any,
      "Adam's first decay rate for the discriminators"),
  row<&settings::label_smoothing>("label_smoothing", "0 to 0.5", "0.1", "0", scope::any,
      "Doubt in the mutual information discriminator's labels, which bounds its pull on the encoder"),
};
// clang-format on

const option_row* find_option(std::string_view name) {
  const auto* found = std::ranges::find_if(
      option_rows, [&](const option_row& row) { return row.info.name == name; });
  return found != option_rows.end() ? found : nullptr;
}

}  // namespace

std::span<const amil_option_info> option_table() {
  static constexpr auto table = [] {
    std::array<amil_option_info, option_rows.size()> infos{};
    for (std::size_t i = 0; i < infos.size(); ++i) infos[i] = option_rows[i].info;
    return infos;
  }();
  return table;
}

void option_set::set(std::string_view name, std::string_view value) {
  const option_row* row = find_option(name);
  if (row == nullptr) {
    std::string names;
    for (const option_row& each : option_rows) names += fmt::format(" {}", each.info.name);
    throw failure(AMIL_INVALID_OPTION, "There is no option '{}'. The options are:{}.", name, names);
  }
  settings unused;
  const spelling standard = row->read(value, row->info.range, unused);
  if (!standard) {
    throw failure(AMIL_INVALID_OPTION, "Option '{}' cannot be '{}'. It takes {} ({}).", name, value,
                  row->info.range, row->info.type);
  }
  given_[row->info.name] = *standard;
}

const char* option_set::get(std::string_view name) const {
  if (const auto value = given_.find(name); value != given_.end()) return value->second.c_str();
  const option_row* row = find_option(name);
  if (row == nullptr) return nullptr;
  const auto is = [&](std::string_view option, std::string_view value) {
    const auto found = given_.find(option);
    return found != given_.end() && found->second == value;
  };
  const bool left_out = row->applies == scope::spectral_only && is("encoder", "convolution");
  return is("preset", "paper") || left_out ? row->info.paper_value : row->info.default_value;
}

settings option_set::resolve() const {
  settings values;
  for (const option_row& row : option_rows) row.read(get(row.info.name), row.info.range, values);
  for (const option_row& row : option_rows) {
    const std::string_view name = row.info.name;
    const bool spectral_only = row.applies == scope::spectral_only || name == "trust";
    if (spectral_only && values.encoder == encoder_kind::convolution &&
        get(name) != std::string_view(row.info.paper_value)) {
      throw failure(AMIL_INVALID_OPTION,
                    "Option '{}' has no meaning for the paper's encoder, 'convolution'.", name);
    }
  }
  return values;
}

option_set option_set::for_a_model() const {
  option_set all;
  for (const option_row& row : option_rows) all.given_[row.info.name] = get(row.info.name);
  return all.without("threads");
}

option_set option_set::without(const std::string& name) const {
  option_set rest = *this;
  rest.given_.erase(name);
  return rest;
}

option_set option_set::changed_by(const option_set& changes) const {
  option_set changed = *this;
  for (const auto& [name, value] : changes.given_) {
    if (find_option(name)->applies == scope::fixed && value != get(name)) {
      throw failure(AMIL_INVALID_OPTION,
                    "Option '{}' is {} in the model, and cannot be changed to {} after training.",
                    name, get(name), value);
    }
    changed.given_[name] = value;
  }
  return changed;
}

}  // namespace amil::training
