#include "adapters/cli/job/report.hpp"

#include "adapters/cli/process/machine.hpp"
#include "adapters/files/bytes/output_file.hpp"

#include <nlohmann/json.hpp>

#include <vector>

namespace amil::cli {
namespace {

using json = nlohmann::ordered_json;

json options_json(const model& trained, unsigned threads) {
  json values;
  for (const amil_option_info& row : option_table()) {
    const std::string text = trained.option(row.name);
    values[row.name] = json::accept(text) ? json::parse(text) : json(text);
  }
  values["threads"] = threads;
  return values;
}

json input_json(const job_input& input) {
  const files::dataset_summary& files = input.data.summary;
  json columns = json::array();
  for (const column_info& each : files.columns) {
    columns.push_back({{"name", each.name},
                       {"type", each.type},
                       {"role", each.became},
                       {"reason", each.reason},
                       {"width", each.width},
                       {"missing", each.missing}});
  }
  return {{"vertices", input.counts.vertices},
          {"types", std::map(files.types.begin(), files.types.end())},
          {"edges", input.counts.edges},
          {"loops", input.counts.loops},
          {"duplicates", input.counts.duplicates},
          {"isolated", input.counts.isolated},
          {"only_in_edges", files.only_in_edges.count},
          {"only_in_features", files.only_in_features.count},
          {"weight_column", files.weight_column},
          {"attributes", files.attribute_columns},
          {"columns", columns}};
}

json losses_json(const std::vector<epoch>& history) {
  json rows = json::array();
  for (const epoch& each : history) {
    json& row = rows.emplace_back(json{{"epoch", each.number}});
    for (const auto& [name, loss] : each.losses) row[name] = loss;
  }
  return rows;
}

json timings_json(const finished_run& run) {
  json epochs = json::array();
  for (const epoch& each : run.result.history) epochs.push_back(each.seconds);
  return {{"read", run.input.read_seconds},
          {"graph", run.input.graph_seconds},
          {"prepare", run.result.report.prepare_seconds},
          {"train", run.result.report.train_seconds},
          {"encode", run.result.report.encode_seconds},
          {"write", run.write_seconds},
          {"total", run.total_seconds},
          {"epochs", epochs}};
}

// Each rank fills in its own row of a table of zeros, so that the sum is the whole table.
json ranks_json(const context& here) {
  const amil_communicator& ranks = *here.placement.communicator;
  named_counts mine = here.placement.traffic_so_far();
  mine.insert(mine.begin(),
              {{"threads", here.threads}, {"peak_memory_bytes", peak_resident_bytes()}});
  std::vector<std::uint64_t> table(mine.size() * ranks.ranks);
  for (std::size_t i = 0; i < mine.size(); ++i) {
    table[ranks.rank * mine.size() + i] = mine[i].second;
  }
  if (ranks.all_reduce(ranks.context, table.data(), table.size(), AMIL_SUM_UINT64) != 0) {
    throw failure(exit_code::internal, "another rank has failed.");
  }
  json rows;
  for (std::size_t i = 0; i < table.size(); ++i) {
    rows[i / mine.size()][mine[i % mine.size()].first] = table[i];
  }
  return rows;
}

json model_json(const outcome& result) {
  const amil_model_summary trained = result.model.summary();
  return {{"epochs", trained.epochs},
          {"trust", trained.trust},
          {"views",
           {{"attributes", trained.attribute_share},
            {"neighbourhood", trained.neighbourhood_share},
            {"structure", trained.structure_share}}},
          {"reliability",
           {{"attributes", trained.attribute_reliability},
            {"structure", trained.structure_reliability}}},
          {"known_vertices", result.report.known_vertices},
          {"unplaced_vertices", result.report.unplaced_vertices}};
}

}  // namespace

void write_report(const std::filesystem::path& path, const finished_run& run, const context& here) {
  json report{{"version", AMIL_RELEASE},
              {"options", options_json(run.result.model, here.threads)},
              {"input", input_json(run.input)},
              {"model", model_json(run.result)},
              {"losses", losses_json(run.result.history)},
              {"timings", timings_json(run)},
              {"peak_memory_bytes", peak_resident_bytes()},
              {"estimated_memory_bytes", run.input.expected.bytes}};
  if (here.placement.communicator != nullptr) report["ranks"] = ranks_json(here);
  if (here.placement.leads()) {
    files::write_file(path, report.dump(2, ' ', false, json::error_handler_t::replace) + '\n');
  }
}

}  // namespace amil::cli
