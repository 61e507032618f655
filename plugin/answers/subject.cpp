#include "plugin/answers/subject.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ops/dense/rows.hpp"
#include "ops/runtime/float_settings.hpp"
#include "ops/runtime/parallel.hpp"
#include "plugin/abi/structs.hpp"
#include "plugin/input/columns/attributes_of.hpp"
#include "plugin/training/run.hpp"

namespace amil::answers {
namespace {

ops::partition vertices_of(const amil_subject& given) {
  if (given.graph == nullptr) {
    if (given.vertices <= AMIL_MAX_VERTICES) return {ops::ranks(), given.vertices};
    throw failure(AMIL_INVALID_INPUT, "The subject has {} vertices, and the limit is {}.",
                  given.vertices, AMIL_MAX_VERTICES);
  }
  const ops::partition& vertices = given.graph->vertices;
  if (vertices.local() != vertices.total()) {
    throw failure(AMIL_INVALID_INPUT,
                  "An answer needs the whole graph in one process, and this one is shared out.");
  }
  if (given.embedding != nullptr && given.vertices != vertices.total()) {
    throw failure(AMIL_INVALID_INPUT, "The graph has {} vertices, but the embedding has {} rows.",
                  vertices.total(), given.vertices);
  }
  return vertices;
}

}  // namespace

subject::subject(const amil_subject& given)
    : given_(given), vertices_(vertices_of(given)), host_settings_(ops::current_float_settings()) {
  const training::settings options =
      given.options != nullptr ? given.options->resolve() : training::option_set().resolve();
  seed_ = options.seed;
  threads_ = options.threads;
}

void subject::examine(const amil_subject* given, const std::function<void(const subject&)>& work) {
  const subject about(abi::read_struct(given, "subject"));
  ops::run_on_threads(about.threads_, [&] {
    about.poll();
    if (about.has_embedding()) about.check_embedding();
    work(about);
  });
}

void subject::check_embedding() const {
  const ops::const_view rows = embedding();
  if (rows.columns == 0 && rows.rows > 0) {
    throw failure(AMIL_INVALID_INPUT, "The embedding has no dimensions.");
  }
  if (ops::all_finite(rows)) return;
  const float* bad = std::find_if_not(rows.data, rows.row(rows.rows),
                                      [](float value) { return std::isfinite(value); });
  throw failure(AMIL_INVALID_INPUT, "Row {} of the embedding holds {}. All values must be finite.",
                (bad - rows.data) / rows.columns, *bad);
}

const amil_graph& subject::graph() const { return abi::required(given_.graph, "subject->graph"); }

const input::vertex_names& subject::names() const {
  static const input::vertex_names untyped;
  return has_graph() ? given_.graph->names : untyped;
}

ops::const_view subject::embedding() const {
  if (vertices() > 0) abi::required(given_.embedding, "subject->embedding");
  return {given_.embedding, vertices(), given_.dimensions};
}

const input::attribute_table& subject::attributes() const {
  if (attributes_) return *attributes_;
  attributes_ = std::make_unique<input::attribute_table>(input::attributes_of(given_, vertices_));
  return *attributes_;
}

ops::buffer<float> subject::embed_anew(const amil_graph& other) const {
  report("Embedding the graph anew", 0);
  amil_options options = abi::required(given_.model, "subject->model").options;
  options.set("threads", std::to_string(threads_));
  ops::buffer<float> rows(vertices() * options.resolve().dimensions);
  amil_task task{};
  task.size = sizeof task;
  task.graph = &other;
  task.attributes = given_.attributes;
  task.encoded = given_.encoded;
  task.tables = given_.tables;
  task.table_count = given_.table_count;
  task.options = &options;
  task.embedding = rows.data();
  task.embedding_floats = rows.size();
  task.context = given_.context;
  task.cancelled = given_.cancelled;
  task.forget_vertices = 1;
  training::embed(task);
  return rows;
}

void subject::poll() const {
  if (given_.cancelled != nullptr && given_.cancelled(given_.context) != 0) {
    throw failure(AMIL_CANCELLED, "The call was cancelled.");
  }
}

void subject::report(const char* stage, double share) const {
  if (given_.on_progress == nullptr) return;
  const std::lock_guard lock(reporting_);
  call_host([&] { given_.on_progress(given_.context, stage, share); });
}

void subject::call_host(const std::function<void()>& callback) const {
  const ops::float_settings_scope as_the_host_had_them(host_settings_);
  callback();
}

stage::stage(const subject& about, const char* name, std::uint64_t steps)
    : about_(about), name_(name), steps_(std::max<std::uint64_t>(steps, 1)) {
  about_.report(name_, 0);
}

void stage::advance(std::uint64_t steps) {
  about_.poll();
  constexpr std::uint64_t reports = 200;
  const std::lock_guard lock(counting_);
  const std::uint64_t before = std::exchange(done_, std::min(done_ + steps, steps_));
  if (before * reports / steps_ == done_ * reports / steps_) return;
  about_.report(name_, static_cast<double>(done_) / static_cast<double>(steps_));
}

}  // namespace amil::answers
