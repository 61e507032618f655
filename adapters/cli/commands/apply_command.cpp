// amil apply.
#include "adapters/cli/commands/embedding_commands.hpp"
#include "adapters/cli/flags/input_flags.hpp"
#include "adapters/cli/job/job_output.hpp"

namespace amil::cli {
namespace {

class apply_command : public command {
 public:
  usage describe() override {
    const flag model{"--model", "FILE", "From --save-model or --checkpoint.", &model_path_, true};
    return {
        "apply",
        "Embed new vertices, or another graph with the same columns, with a saved model.",
        {"apply --model pages.model --edges links.csv --features pages.csv --output pages.npy"},
        {{"Model", {model}}, input_.flags(), output_.flags(), {"Running", {budget_.limit_flag()}}}};
  }

  void run(const context& here) override {
    files::dataset_request request = input_.request();
    request.carry_data = output_.carries_data();
    path_list inputs = request.inputs();
    inputs.push_back(model_path_);
    output_.check(inputs, {}, here);

    const model trained = model::load(model_path_);
    request.follow(trained);
    options settings{{"threads", here.threads}};
    settings.start = trained;
    const job_input input = admit_input(request, settings, budget_, here);
    output_.check_ids(input, here);
    here.log.status("Embedding the vertices...");
    output_.write(input, amil::apply(trained, input.graph, input.data.attributes(), settings),
                  here);
  }

 private:
  input_flags input_;
  job_output output_;
  budget budget_;
  std::filesystem::path model_path_;
};

}  // namespace

std::unique_ptr<command> make_apply_command() { return std::make_unique<apply_command>(); }

}  // namespace amil::cli
