#include "plugin/training/run.hpp"

#include "ops/dense/dense.hpp"
#include "ops/runtime/float_settings.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/runtime/stopwatch.hpp"
#include "plugin/failure.hpp"
#include "plugin/input/columns/attributes_of.hpp"
#include "plugin/training/trainer.hpp"

namespace amil::training {
namespace {

// A checkpoint goes on only under the options that began it, given or left to their defaults.
void check_same_options(const state& checkpoint, const option_set& given) {
  for (const option_set* either : {&given, &checkpoint.run.requested}) {
    for (const auto& entry : either->given()) {
      const std::string& name = entry.first;
      const std::string_view before = checkpoint.options.get(name);
      if (name == "threads" || before == given.get(name)) continue;
      throw failure(AMIL_WRONG_CHECKPOINT,
                    "The checkpoint was made with other options: '{}' was {}, and is now {}.", name,
                    before, given.get(name));
    }
  }
}

void check_same_data(const run_record& before, const run_record& now) {
  const bool same_graph = before.graph_fingerprint == now.graph_fingerprint;
  if (same_graph && before.attribute_fingerprint == now.attribute_fingerprint) return;
  throw failure(AMIL_WRONG_CHECKPOINT, "The checkpoint was made from other data: the {} differ.",
                same_graph ? "attributes" : "vertices or edges");
}

void check_model_fits(const state& model, const input::attribute_table& attributes) {
  if (model.given_columns != attributes.columns()) {
    throw failure(AMIL_INVALID_INPUT,
                  "The model was trained on {} attribute columns, but these attributes have {}.",
                  model.given_columns, attributes.columns());
  }
}

ops::view output_of(const amil_task& task, const settings& options) {
  const ops::view out{task.embedding, task.graph->vertices.local(), options.dimensions};
  const std::uint64_t room = task.embedding != nullptr ? task.embedding_floats : 0;
  if (room >= out.rows * out.columns) return out;
  throw failure(AMIL_INVALID_INPUT, "The embedding needs {} × {} floats, but has room for {}.",
                out.rows, out.columns, room);
}

class call {
 public:
  explicit call(const amil_task& task) : task_(task) {
    if (task.options != nullptr) given_ = *task.options;
    if (task.model != nullptr) model_ = *task.model;
    if (resumes() && task.options != nullptr) check_same_options(model_, given_);
    const option_set options = task.model != nullptr ? model_.options.changed_by(given_) : given_;
    options_ = options.resolve();
    model_.options = {options.for_a_model()};
  }

  amil_model run(bool trains) && {
    const ops::view out = output_of(task_, options_);
    if (trains) model_.ranker.reset();  // It was fitted to the embedding as it was.
    ops::run_on_threads(options_.threads, [&] { run_phases(trains, out); });
    return std::move(model_);
  }

 private:
  bool resumes() const { return task_.resume != 0 && task_.model != nullptr; }

  void run_phases(bool trains, ops::view out) {
    ops::stopwatch watch;
    const ops::background_task warm_up(ops::warm_up_products);
    const input::attribute_table attributes = input::attributes_of(task_, task_.graph->vertices);
    record_run(attributes);
    const input::attribute_table none(nullptr, task_.graph->vertices);
    const job work{*task_.graph,
                   model_.columns > 0 ? attributes : none,
                   options_,
                   [this] { poll(); },
                   model_.run.graph_fingerprint,
                   trains && task_.forget_vertices == 0,
                   std::as_writable_bytes(std::span(out.data, out.rows * out.columns))};
    poll();
    trainer loop(work, model_);
    const double prepare_seconds = watch.lap();
    if (trains) train(loop);
    const double train_seconds = watch.lap();
    loop.embed(out);
    if (task_.report == nullptr) return;
    *task_.report = {task_.report->size,
                     prepare_seconds,
                     train_seconds,
                     watch.lap(),
                     static_cast<std::uint32_t>(ops::usable_threads(options_.threads)),
                     loop.placed().known,
                     loop.placed().unplaced};
  }

  void record_run(const input::attribute_table& attributes) {
    const run_record now{model_.epochs + options_.epochs, ops::fingerprint(*task_.graph),
                         attributes.fingerprint(), given_.without("threads")};
    if (resumes()) check_same_data(model_.run, now);
    if (task_.model != nullptr) check_model_fits(model_, attributes);
    if (!resumes()) model_.run = now;
    if (attributes.schema() && !resumes()) model_.schema = attributes.schema();
    if (task_.model != nullptr) return;
    const bool of_use =
        options_.encoder != encoder_kind::spectral || attributes.summary().any_varies();
    model_.given_columns = attributes.columns();
    model_.columns = of_use ? attributes.columns() : 0;
  }

  void train(trainer& loop) {
    for (bool stop = false; !stop && model_.epochs < model_.run.last_epoch;) {
      ops::stopwatch watch;
      const nn::per_term losses = loop.train_epoch();
      stop = task_.graph->ranks().any(report_epoch(loop.weights(), losses, watch.lap()));
    }
  }

  bool report_epoch(const nn::per_term& weights, const nn::per_term& losses, double seconds) const {
    if (task_.on_epoch == nullptr) return false;
    std::vector<const char*> names;
    std::vector<double> values;
    for (std::size_t term = 0; term < losses.size(); ++term) {
      if (weights[term] == 0) continue;
      names.push_back(nn::term_names[term]);
      values.push_back(losses[term]);
    }
    const amil_epoch epoch{sizeof(amil_epoch), model_.epochs, model_.run.last_epoch, seconds,
                           names.size(),       names.data(),  values.data(),         &model_};
    const ops::float_settings_scope as_the_host_had_them(host_settings_);
    return task_.on_epoch(task_.context, &epoch) != 0;
  }

  void poll() const {
    if (task_.cancelled != nullptr && task_.cancelled(task_.context) != 0) {
      throw failure(AMIL_CANCELLED, "The call was cancelled.");
    }
  }

  const amil_task& task_;
  std::fenv_t host_settings_ = ops::current_float_settings();
  option_set given_;
  settings options_;
  amil_model model_;
};

}  // namespace

amil_model embed(const amil_task& task) {
  if (task.resume != 0 && task.model == nullptr) {
    throw failure(AMIL_INVALID_INPUT, "To resume, the task needs a checkpoint as its model.");
  }
  return call(task).run(true);
}

amil_model apply(const amil_task& task) {
  if (task.model == nullptr) throw failure(AMIL_INVALID_INPUT, "`apply` needs a model.");
  amil_task applied = task;
  applied.resume = 0;
  return call(applied).run(false);
}

}  // namespace amil::training
