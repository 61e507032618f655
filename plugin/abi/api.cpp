// The function table: the only way into the library.
#include <amil/amil.h>

#include <cerrno>
#include <memory>
#include <utility>

#include "ops/runtime/parallel.hpp"
#include "plugin/abi/answers.hpp"
#include "plugin/abi/boundary.hpp"
#include "plugin/abi/columns.hpp"
#include "plugin/abi/graph.hpp"
#include "plugin/abi/recommend.hpp"
#include "plugin/abi/threads.hpp"
#include "plugin/input/ids/numbering.hpp"
#include "plugin/storage/model_file.hpp"
#include "plugin/storage/whole_file.hpp"
#include "plugin/training/cost.hpp"
#include "plugin/training/run.hpp"

namespace amil::abi {
namespace {

template <class Handle>
void destroy(Handle* handle) {
  delete handle;
}

training::settings settings_of(const amil_options* options) {
  return options != nullptr ? options->resolve() : training::option_set().resolve();
}

const amil_option_info* option_info(std::size_t index) {
  const auto table = training::option_table();
  return index < table.size() ? &table[index] : nullptr;
}

amil_status options_create(amil_options** options, amil_error* error) {
  return create(options, error, [] { return amil_options(); });
}

amil_status options_set(amil_options* options, const char* name, const char* value,
                        amil_error* error) {
  return guarded(error, [&] {
    required(options, "options").set(&required(name, "name"), &required(value, "value"));
  });
}

const char* options_get(const amil_options* options, const char* name) {
  return options != nullptr && name != nullptr ? options->get(name) : nullptr;
}

amil_status estimate(const amil_job_size* job, const amil_options* options, amil_cost* cost,
                     amil_error* error) {
  return guarded(error, [&] {
    amil_cost expected{};
    training::estimate(read_struct(job, "job"), settings_of(options), expected);
    write_struct(expected, cost, "cost");
  });
}

// Runs a task whose structs are all of this release's sizes, and hands its report to the host.
template <class Run>
amil_model run_task(const amil_task* given, Run run) {
  amil_task task = read_struct(given, "task");
  required(task.graph, "task->graph");
  amil_report report{};
  amil_report* const wanted = std::exchange(task.report, &report);
  if (wanted != nullptr) shared_size(wanted, "task->report");
  amil_model model = run(task);
  if (wanted != nullptr) write_struct(report, wanted, "task->report");
  return model;
}

amil_status embed(const amil_task* task, amil_model** model, amil_error* error) {
  const auto train = [&] { return run_task(task, training::embed); };
  return model != nullptr ? create(model, error, train) : guarded(error, train);
}

amil_status apply(const amil_task* task, amil_error* error) {
  return guarded(error, [&] { run_task(task, training::apply); });
}

amil_status model_copy(const amil_model* model, amil_model** copy, amil_error* error) {
  return create(copy, error, [&] { return required(model, "model"); });
}

amil_status model_summary(const amil_model* model, amil_model_summary* summary, amil_error* error) {
  return guarded(error, [&] {
    write_struct(training::summary_of(required(model, "model")), summary, "summary");
  });
}

const amil_options* model_options(const amil_model* model) {
  return model != nullptr ? &model->options : nullptr;
}

const char* model_metadata(const amil_model* model) {
  return model != nullptr ? model->metadata.c_str() : nullptr;
}

amil_status model_set_metadata(amil_model* model, const char* text, amil_error* error) {
  return guarded(error,
                 [&] { storage::set_metadata(required(model, "model"), &required(text, "text")); });
}

amil_status model_save(const amil_model* model, int (*write)(void*, const void*, std::size_t),
                       void* context, amil_error* error) {
  return guarded(error, [&] {
    storage::save(required(model, "model"), [&](std::string_view bytes) {
      if (required(write, "write")(context, bytes.data(), bytes.size()) == 0) return;
      throw failure(AMIL_CALLBACK_FAILED, "Writing the model failed.");
    });
  });
}

amil_status model_save_file(const amil_model* model, const char* path, amil_error* error) {
  int cause = 0;
  const amil_status status = guarded(error, [&] {
    try {
      storage::whole_file file(&required(path, "path"));
      storage::save(required(model, "model"), [&](std::string_view bytes) { file.write(bytes); });
      file.commit();
    } catch (const storage::write_error& refusal) {
      cause = refusal.code();
      throw failure(AMIL_WRITE_FAILED, "{}", refusal.what());
    }
  });
  errno = cause;
  return status;
}

amil_status model_load(const void* bytes, std::size_t count, amil_model** model,
                       amil_error* error) {
  return create(model, error, [&] {
    const char* text = count > 0 ? &required(static_cast<const char*>(bytes), "bytes") : "";
    std::optional<amil_model> loaded;
    ops::run_on_threads(1, [&] { loaded = storage::load({text, count}); });
    return std::move(*loaded);
  });
}

amil_status parallel_for(const amil_options* options, std::uint64_t count,
                         int (*body)(void*, std::uint64_t), void* context, amil_error* error) {
  return guarded(error, [&] {
    on_threads(options, [&] {
      ops::parallel_for(count, [&](std::size_t index) {
        if (required(body, "body")(context, index) == 0) return;
        throw failure(AMIL_CALLBACK_FAILED, "The loop's body failed at index {}.", index);
      });
    });
  });
}

constexpr amil_api table{.size = sizeof(amil_api),
                         .release = AMIL_RELEASE,
                         .option_info = option_info,
                         .options_create = options_create,
                         .options_destroy = destroy,
                         .options_set = options_set,
                         .options_get = options_get,
                         .graph_create = graph_create,
                         .graph_destroy = destroy,
                         .graph_summary = graph_summary,
                         .estimate = estimate,
                         .embed = embed,
                         .apply = apply,
                         .model_copy = model_copy,
                         .model_destroy = destroy,
                         .model_summary = model_summary,
                         .model_options = model_options,
                         .model_metadata = model_metadata,
                         .model_set_metadata = model_set_metadata,
                         .model_save = model_save,
                         .model_load = model_load,
                         .parallel_for = parallel_for,
                         .numbering_create = numbering_create,
                         .numbering_destroy = destroy,
                         .numbering_arcs = numbering_arcs,
                         .numbering_match = numbering_match,
                         .graph_names = graph_names,
                         .names_summary = names_summary,
                         .names_find = names_find,
                         .names_find_all = names_find_all,
                         .names_find_type = names_find_type,
                         .recommend = recommend,
                         .model_save_file = model_save_file,
                         .label_classes = label_classes,
                         .predict = predict,
                         .cluster = cluster,
                         .similar = similar,
                         .encode = encode,
                         .encoded_destroy = encoded_destroy,
                         .encoded_attributes = encoded_attributes,
                         .encoded_column = encoded_column,
                         .model_column = model_column};

}  // namespace
}  // namespace amil::abi

[[gnu::visibility("default")]] const amil_api* amil_plugin_api(std::uint32_t version) {
  return version == AMIL_API_VERSION ? &amil::abi::table : nullptr;
}
