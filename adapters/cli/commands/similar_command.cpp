#include <fmt/format.h>

#include <algorithm>

#include "adapters/cli/commands/commands.hpp"
#include "adapters/cli/process/wording.hpp"
#include "adapters/cli/results/embedding_input.hpp"
#include "adapters/cli/results/table_output.hpp"
#include "adapters/files/embedding/embedding_format.hpp"
#include "adapters/report/scores/neighbours.hpp"
#include "ops/runtime/stopwatch.hpp"

namespace amil::cli {
namespace {

class similar_command final : public command {
 public:
  usage describe() override {
    return {"similar",
            "List the nearest vertices of one vertex, or of all, by cosine.",
            {"similar --embedding papers.npy --vertex 35",
             "similar --embedding papers.npy --top 5 --output nearest.csv"},
            {{"Search",
              {embedding_flag(embedding_),
               {"--vertex", "ID", "The vertex to search from. [each in turn]",
                [this](const std::string& id) { vertex_ = id; }},
               {"--top", "K", "How many to list for a vertex. [10]", &top_},
               table_flag(output_)}}}};
  }

  void run(const context& here) override {
    if (top_ == 0) throw failure(exit_code::usage, "--top: ask for 1 or more.");
    table_output table(output_, std::vector{embedding_, files::ids_path(embedding_)});
    const files::embedding read = files::read_embedding(embedding_);
    const std::size_t first = vertex_ ? row_of_vertex(read.ids) : 0;
    table.write(table.line({"id", "rank", "neighbour", "similarity"}));
    if (read.ids.size() > 1) {
      write_nearest(read, first, vertex_ ? first + 1 : read.ids.size(), table, here.log);
    }
    table.commit();
  }

 private:
  std::size_t row_of_vertex(const files::vertex_ids& ids) const {
    if (const auto row = ids.find(*vertex_)) return *row;
    const std::string known =
        ids.size() == 0 ? "It has none"
                        : fmt::format("Its ids go from '{}' to '{}'", ids[0], ids[ids.size() - 1]);
    throw failure(exit_code::input,
                  fmt::format("{} has no vertex '{}'. {}.", embedding_.string(), *vertex_, known));
  }

  // In batches, so that memory does not grow with the output.
  void write_nearest(const files::embedding& read, std::size_t begin, std::size_t end,
                     table_output& table, const logger& log) const {
    const std::size_t k = std::min<std::size_t>(top_, read.ids.size() - 1);
    const std::size_t batch = std::clamp<std::size_t>((1 << 22) / k, 1, 16384);
    const report::cosine_search search(rows_of(read));
    const ops::stopwatch clock;
    for (std::size_t first = begin; first < end; first += batch) {
      const auto matches = search.nearest(first, std::min(batch, end - first), k);
      table.write_lines(matches.size(), [&](std::size_t i) {
        return table.line({id_cell(read.ids, first + i / k), std::to_string(i % k + 1),
                           id_cell(read.ids, matches[i].row),
                           fmt::format("{:.6f}", matches[i].score)});
      });
      if (first == begin && end - begin > 8 * batch) {
        log.note(fmt::format("Comparing all pairs exactly will take about {}.",
                             duration_text(clock.seconds() * (end - begin) / batch)));
      }
    }
  }

  std::filesystem::path embedding_;
  std::filesystem::path output_;
  std::optional<std::string> vertex_;
  std::uint64_t top_ = 10;
};

}  // namespace

std::unique_ptr<command> make_similar_command() { return std::make_unique<similar_command>(); }

}  // namespace amil::cli
