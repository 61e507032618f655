// amil inspect.
#include "adapters/cli/commands/embedding_commands.hpp"
#include "adapters/cli/flags/input_flags.hpp"
#include "adapters/cli/flags/model_flags.hpp"
#include "adapters/cli/job/understood.hpp"

#include <fmt/format.h>

namespace amil::cli {
namespace {

class inspect_command : public command {
 public:
  usage describe() override {
    return {"inspect",
            "Show how the files are understood, and the memory that embedding them would take.",
            {"inspect --edges links.csv --features pages.csv --label-column topic",
             "inspect --config job.toml"},
            {input_.flags(), {"Running", {budget_.limit_flag()}}, model_.flags()}};
  }

  void run(const context& here) override {
    const job_input input = read_input(input_.request(), model_.options(here), budget_, here);
    if (here.placement.leads()) fmt::print("{}\n", printable(what_was_understood(input, here)));
    if (const auto refusal = memory_refusal(input.expected, here.placement)) {
      here.log.warn(refusal->what());
    }
    warn_if_slow(input.expected, here.log);
  }

 private:
  input_flags input_;
  model_flags model_;
  budget budget_;
};

}  // namespace

std::unique_ptr<command> make_inspect_command() { return std::make_unique<inspect_command>(); }

}  // namespace amil::cli
