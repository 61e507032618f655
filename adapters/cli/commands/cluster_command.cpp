#include <fmt/format.h>

#include "adapters/cli/commands/commands.hpp"
#include "adapters/cli/process/wording.hpp"
#include "adapters/cli/results/embedding_input.hpp"
#include "adapters/cli/results/table_output.hpp"
#include "adapters/files/embedding/embedding_format.hpp"
#include "adapters/report/scores/k_means.hpp"

namespace amil::cli {
namespace {

class cluster_command final : public command {
 public:
  usage describe() override {
    return {"cluster",
            "Write each vertex's community, found by k-means.",
            {"cluster --embedding papers.npy --clusters 7 --output communities.csv"},
            {{"Clustering",
              {embedding_flag(embedding_),
               {"--clusters", "K", "How many communities. The largest gets the number 0.",
                &clusters_, true},
               table_flag(output_),
               seed_flag(seed_)}}}};
  }

  void run(const context& here) override {
    table_output table(output_, std::vector{embedding_, files::ids_path(embedding_)});
    const files::embedding read = files::read_embedding(embedding_);
    const report::groups found = report::k_means(rows_of(read), clusters_, seed_);
    table.write(table.line({"id", "cluster"}));
    table.write_lines(found.size(), [&](std::size_t row) {
      return table.line({id_cell(read.ids, row), std::to_string(found[row])});
    });
    table.commit();

    const std::vector<std::size_t> sizes = report::group_sizes(found);
    if (sizes.size() < clusters_) {
      here.log.warn(fmt::format("only {} of the {} clusters have members: too few vertices differ.",
                                sizes.size(), clusters_));
    }
    here.log.note(fmt::format("Found {}; the largest has {}.", counted(sizes.size(), "cluster"),
                              counted(sizes.front(), "vertex", "vertices")));
  }

 private:
  std::filesystem::path embedding_;
  std::filesystem::path output_;
  std::uint64_t clusters_ = 0;
  std::uint64_t seed_ = 0;
};

}  // namespace

std::unique_ptr<command> make_cluster_command() { return std::make_unique<cluster_command>(); }

}  // namespace amil::cli
