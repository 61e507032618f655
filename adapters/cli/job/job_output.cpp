#include "adapters/cli/job/job_output.hpp"

#include "adapters/cli/job/report.hpp"
#include "adapters/cli/process/wording.hpp"
#include "adapters/files/bytes/output_file.hpp"
#include "adapters/files/embedding/embedding.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <set>

namespace amil::cli {
namespace {

void note_reliance(const outcome& result, std::uint64_t vertices, const logger& log) {
  if (result.model.option("encoder") != "spectral") return;
  const amil_model_summary views = result.model.summary();
  log.note(fmt::format(
      "Relied on the attributes for {:.0f}%, their neighbourhood for {:.0f}%, and the structure "
      "for {:.0f}%.",
      100 * views.attribute_share, 100 * views.neighbourhood_share, 100 * views.structure_share));
  const std::uint64_t known = result.report.known_vertices;
  const std::uint64_t unplaced = result.report.unplaced_vertices;
  if (known == 0 && unplaced > 0) {
    log.warn(
        "This is not the graph that the model was trained on, so its structure was predicted "
        "from the attributes. To use the structure itself, train on this graph.");
  } else if (known > 0 && known < vertices) {
    log.note(fmt::format(
        "The model knew {} of the {}. Of the new ones, {} have edges but no path to those.", known,
        counted(vertices, "vertex", "vertices"), unplaced));
  }
}

}  // namespace

// Pipes have no canonical name, and a terminal or /dev/null takes any number of outputs.
void check_distinct(const path_list& outputs) {
  std::set<std::string> seen;
  for (const auto& path : outputs) {
    struct stat status {};
    const bool special = stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode);
    if (special && S_ISCHR(status.st_mode)) continue;
    std::error_code nameless;
    const std::string name =
        special
            ? fmt::format("{}:{}", status.st_dev, status.st_ino)
            : std::filesystem::weakly_canonical(std::filesystem::absolute(path), nameless).string();
    if (!nameless && !seen.insert(name).second) {
      throw failure(
          exit_code::output,
          fmt::format("{} is named for two outputs: give each a file of its own.", path.string()));
    }
  }
}

flag_group job_output::flags() {
  return {"Output",
          {{"--output", "FILE",
            "The embedding. The extension chooses the format: .npy, .csv, .tsv, .vec (word2vec "
            "text) or .graphml.",
            &embedding_, true},
           {"--report", "FILE", "Options, losses, timings and peak memory, as JSON.", &report_}}};
}

void job_output::check(path_list inputs, path_list more, const context& here) const {
  if (!here.placement.leads()) return;
  inputs.push_back(here.config);
  more.push_back(report_);
  std::erase(inputs, std::filesystem::path());
  std::erase(more, std::filesystem::path());

  files::check_embedding_output(embedding_, inputs);
  for (const auto& path : more) files::check_output(path, inputs);
  for (const auto& path : files::embedding_outputs(embedding_)) more.push_back(path);
  check_distinct(more);
}

void job_output::check_ids(const job_input& input, const context& here) const {
  if (!files::check_embedding_ids(embedding_, input.data, here.placement.communicator)) return;
  here.log.warn(fmt::format(
      "{0} does not fit the new rows. It will be kept as {0}.1, or the next free number.",
      files::embedding_outputs(embedding_).back().string()));
}

bool job_output::carries_data() const { return files::carries_data(embedding_); }

void job_output::write(const job_input& input, const outcome& result, const context& here) const {
  const ops::stopwatch writing;
  const amil::embedding& rows = result.embedding;
  note_reliance(result, input.counts.vertices, here.log);
  here.log.status("Writing...");
  files::write_embedding(embedding_, input.data, {rows.data(), rows.size()}, rows.dimensions(),
                         here.placement.communicator);
  if (!report_.empty()) {
    write_report(report_, {input, result, writing.seconds(), since_start_.seconds()}, here);
  }
  here.log.note(fmt::format("Wrote {}: {} of {}, {} after the start.", embedding_.string(),
                            counted(input.counts.vertices, "row"),
                            counted(rows.dimensions(), "dimension"),
                            duration_text(since_start_.seconds())));
}

}  // namespace amil::cli
