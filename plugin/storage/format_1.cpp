#include "plugin/storage/format_1.hpp"

#include <limits>

#include "plugin/views/job.hpp"

namespace amil::storage::format_1 {

void complete(const training::state& model, views::preparation& prepared) {
  // It had the attributes and their neighbourhood, or else the structure in their place.
  prepared.recipe = {.components = 256,
                     .neighbourhood = 256,
                     .structure = model.columns > 0 ? 0U : 128U,
                     .inputs = 128,
                     .residual_share = 0,
                     .logarithmic_weights = false,
                     .regulariser = 0,
                     .accelerated = false,
                     .iteration_hops = 32,
                     .stops_early = false,
                     .packed_hops = false,
                     .smoothing_hops = 2,
                     .own_attributes = 1.5,
                     .own_structure = 1.5,
                     .longest_embedding = 1.5,
                     .vertices_for_full_rate = 5000,
                     .rate_without_trust = 0.2,
                     .reliability_for_full_rate = 0.6,
                     .epochs_at_full_rate = 40,
                     .decoder_at_generator_rate = true,
                     .game_share = 0.5};
  prepared.fingerprint = views::joint_fingerprint(model.run.graph_fingerprint, 0);
}

std::optional<float> filling_of(const std::string& tensor, bool is_empty, bool spectral) {
  if (tensor == "columns.lows") return std::numeric_limits<float>::lowest();
  if (tensor == "columns.highs") return std::numeric_limits<float>::max();
  const bool spectral_only =
      tensor == "columns.zero_rows_are_missing" || tensor == "components.reliability";
  if (is_empty || tensor == "columns.offsets" || tensor.starts_with("structure.") ||
      (spectral_only && !spectral)) {
    return 0;
  }
  return std::nullopt;
}

}  // namespace amil::storage::format_1
