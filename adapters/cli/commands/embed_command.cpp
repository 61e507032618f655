// amil embed. Whatever can fail without reading the graph is checked first.
#include "adapters/cli/commands/embedding_commands.hpp"
#include "adapters/cli/flags/input_flags.hpp"
#include "adapters/cli/flags/model_flags.hpp"
#include "adapters/cli/job/checkpoint.hpp"
#include "adapters/cli/job/job_output.hpp"
#include "adapters/cli/job/saved_model.hpp"
#include "adapters/cli/process/progress.hpp"

#include <fmt/format.h>

namespace amil::cli {
namespace {

class embed_command : public command {
 public:
  usage describe() override {
    flag_group outputs = output_.flags();
    outputs.flags.push_back({"--save-model", "FILE",
                             "The trained model, for `amil apply` or --warm-start.", &model_path_});
    const flag_group running{
        "Running",
        {{"--warm-start", "FILE",
          "Train this saved model for --epochs more. Its options are the defaults.", &warm_start_},
         {"--checkpoint", "FILE",
          "Save progress here now and then, and on SIGTERM, SIGINT and SIGUSR1. The same command "
          "resumes from it.",
          &checkpoint_},
         {"--checkpoint-every", "SECONDS", "The time between saves. [30]", &checkpoint_seconds_},
         budget_.limit_flag()}};
    return {"embed",
            "Train a model on a graph, and write a vector for each vertex.",
            {"embed --edges edges.txt --features features.mtx --output embedding.npy",
             "embed --edges links.csv --features pages.csv --text-column title --output pages.csv",
             "embed --graph network.graphml --output embedded.graphml --save-model network.model",
             "embed --config job.toml --checkpoint job.checkpoint --report job.json"},
            {input_.flags(), outputs, running, model_.flags()}};
  }

  void run(const context& here) override {
    files::dataset_request request = input_.request();
    request.carry_data = output_.carries_data();
    check_flags(request, here);

    options settings = model_.options(here);
    if (!warm_start_.empty()) {
      settings.start = model::load(warm_start_);
      request.follow(*settings.start);
    }
    const std::string origin = checkpoint_.empty() ? "" : origin_line(settings.start, warm_start_);
    resume_if_possible(settings, origin);
    settings.forget_vertices = model_path_.empty() && checkpoint_.empty();

    const job_input input = admit_input(request, settings, budget_, here);
    output_.check_ids(input, here);
    warn_if_slow(input.expected, here.log);
    const outcome result = train(input, std::move(settings), origin, here);
    if (!model_path_.empty() && here.placement.leads()) {
      save_model(result.model, input.data.metadata, model_path_);
    }
    output_.write(input, result, here);
  }

 private:
  void check_flags(const files::dataset_request& request, const context& here) const {
    if (!(checkpoint_seconds_ >= 0)) {
      throw failure(exit_code::usage, "--checkpoint-every: the time must be 0 or more.");
    }
    path_list inputs = request.inputs();
    inputs.push_back(warm_start_);
    output_.check(inputs, {model_path_, checkpoint_}, here);
  }

  void resume_if_possible(options& settings, const std::string& origin) const {
    if (checkpoint_.empty()) return;
    if (auto earlier = load_checkpoint(checkpoint_, origin)) {
      settings.start = std::move(earlier);
      settings.resume = true;
    }
  }

  outcome train(const job_input& input, options settings, const std::string& origin,
                const context& here) const {
    std::optional<checkpoint_writer> checkpoints;
    if (!checkpoint_.empty() && here.placement.leads()) {
      checkpoints.emplace(checkpoint_, checkpoint_seconds_, input.data.metadata + origin, here.log);
      settings.on_checkpoint = [&](model latest) { checkpoints->keep(std::move(latest)); };
    }
    progress bar(here.log);
    settings.on_epoch = [&](const epoch& done) {
      if (checkpoints) checkpoints->save_if_due(done);
      bar.show(done);
      return true;
    };
    if (settings.resume) {
      here.log.note(fmt::format("Resuming from epoch {} in {}.", settings.start->summary().epochs,
                                checkpoint_.string()));
    }
    here.log.status("Preparing the attributes...");
    try {
      return embed(input.graph, input.data.attributes(), settings);
    } catch (const amil::error& cause) {
      if (cause.status() != AMIL_WRONG_CHECKPOINT) throw;
      throw checkpoint_refused(checkpoint_, cause.what());
    }
  }

  input_flags input_;
  job_output output_;
  model_flags model_;
  budget budget_;
  std::filesystem::path model_path_;
  std::filesystem::path warm_start_;
  std::filesystem::path checkpoint_;
  double checkpoint_seconds_ = 30;
};

}  // namespace

std::unique_ptr<command> make_embed_command() { return std::make_unique<embed_command>(); }

}  // namespace amil::cli
