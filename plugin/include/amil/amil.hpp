// The C interface with ownership and exceptions, for callers that hold plain arrays.
// Boost.Graph programs include <amil/amil_embed.hpp> instead.
#pragma once

#include <amil/amil.h>
#include <amil/buffer.hpp>
#include <amil/library.hpp>
#include <amil/model.hpp>
#include <amil/options.hpp>
#include <amil/tables.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace amil {

// The library's own copy of a graph, made simple and undirected.
class simple_graph {
 public:
  explicit simple_graph(const amil_arcs& arcs, const options& given = {},
                        amil::library library = amil::library::linked())
      : library_(std::move(library)), vertices_(arcs.vertices) {
    amil_graph* created = nullptr;
    library_.call(&amil_api::graph_create, &arcs, checked(given, library_).get(), &created);
    handle_ = library_.own(created, &amil_api::graph_destroy);
  }

  amil_graph_summary summary() const {
    auto summary = sized<amil_graph_summary>();
    library_.call(&amil_api::graph_summary, get(), &summary);
    return summary;
  }

  std::size_t local_vertices() const noexcept { return vertices_; }
  const amil_graph* get() const noexcept { return handle_.get(); }
  const amil::library& library() const noexcept { return library_; }

 private:
  amil::library library_;
  std::size_t vertices_;
  std::shared_ptr<amil_graph> handle_;
};

// One row for each vertex, back to back.
class embedding {
 public:
  embedding() = default;
  // Left unwritten, so that its pages cost nothing until the last phase fills them.
  embedding(std::size_t rows, std::size_t dimensions)
      : rows_(rows),
        dimensions_(dimensions),
        values_(allocator().allocate(size()), release{size()}) {}

  std::size_t rows() const noexcept { return rows_; }
  std::size_t dimensions() const noexcept { return dimensions_; }
  std::size_t size() const noexcept { return rows_ * dimensions_; }
  float* data() noexcept { return values_.get(); }
  const float* data() const noexcept { return values_.get(); }
  const float* row(std::size_t vertex) const noexcept { return data() + vertex * dimensions_; }

 private:
  // Not a vector, whose loops over every element only a fully optimised host would drop.
  using allocator = detail::buffer_allocator<float>;
  struct release {
    void operator()(float* values) const noexcept { allocator().deallocate(values, count); }
    std::size_t count;
  };

  std::size_t rows_ = 0;
  std::size_t dimensions_ = 0;
  std::unique_ptr<float, release> values_{nullptr, release{0}};
};

struct outcome {
  amil::embedding embedding;
  amil::model model;
  std::vector<epoch> history;
  amil_report report;
};

namespace detail {

inline std::size_t dimensions_of(const amil_options* given, const library& library,
                                 const model* from) {
  if (from != nullptr) return from->summary().dimensions;
  return std::stoul(library->options_get(given, "dimensions"));
}

// One call of `embed` or `apply`: its arguments, and what its callbacks collect.
struct task {
  task(const simple_graph& graph, const attribute_source& attributes, const options& settings,
       const model* from)
      : library(graph.library()), given(settings), handle(checked(given, library)) {
    if (from != nullptr && from->library().table() != library.table()) {
      throw error(AMIL_INVALID_MODEL,
                  "The model belongs to another copy of libamil.so. Load it through this one.");
    }
    output = embedding(graph.local_vertices(), dimensions_of(handle.get(), library, from));
    arguments.graph = graph.get();
    attributes.give_to(arguments);
    arguments.options = handle.get();
    arguments.model = from != nullptr ? from->get() : nullptr;
    arguments.resume = given.resume ? 1 : 0;
    arguments.forget_vertices = given.forget_vertices ? 1 : 0;
    arguments.embedding = output.data();
    arguments.embedding_floats = output.size();
    arguments.report = &report;
    arguments.context = this;
    arguments.on_epoch = on_epoch;
    arguments.cancelled = given.cancelled ? cancelled : nullptr;
  }

  static int on_epoch(void* context, const amil_epoch* done) {
    auto& self = *static_cast<task*>(context);
    bool go_on = false;
    self.relay.guard([&] {
      epoch& entry = self.history.emplace_back(epoch{done->number, done->last, done->seconds, {}});
      for (std::size_t i = 0; i < done->loss_count; ++i) {
        entry.losses[done->loss_names[i]] = done->losses[i];
      }
      if (self.given.on_checkpoint) {
        self.given.on_checkpoint(model::copy_of(done->state, self.library));
      }
      go_on = !self.given.on_epoch || self.given.on_epoch(entry);
    });
    return go_on ? 0 : 1;
  }

  static int cancelled(void* context) {
    auto& self = *static_cast<task*>(context);
    bool cancel = true;
    self.relay.guard([&] { cancel = self.given.cancelled(); });
    return cancel ? 1 : 0;
  }

  amil::library library;
  const options& given;
  std::shared_ptr<amil_options> handle;
  amil_task arguments = sized<amil_task>();
  amil_report report = sized<amil_report>();
  embedding output;
  std::vector<epoch> history;
  exception_relay relay;
};

}  // namespace detail

// The first step of `embed` alone or, with `given.start`, of `apply`. Both take its result.
inline encoded encode(const simple_graph& graph, const attribute_source& tables,
                      const options& given = {}) {
  const detail::task task(graph, tables, given, given.start ? &*given.start : nullptr);
  amil_encoded* handle = nullptr;
  task.library.call(&amil_api::encode, &task.arguments, &handle);
  return {task.library, handle};
}

// Trains a model and embeds the graph. Null `attributes` embed the structure alone.
inline outcome embed(const simple_graph& graph, const attribute_source& attributes,
                     const options& given = {}) {
  detail::task task(graph, attributes, given, given.start ? &*given.start : nullptr);
  std::optional<model> trained;
  task.relay.around([&] {
    amil_model* handle = nullptr;
    task.library.call(&amil_api::embed, &task.arguments, &handle);
    trained.emplace(task.library, handle);
  });
  return {std::move(task.output), std::move(*trained), std::move(task.history), task.report};
}

// Embeds the graph with a trained model.
inline outcome apply(const model& trained, const simple_graph& graph,
                     const attribute_source& attributes, const options& given = {}) {
  detail::task task(graph, attributes, given, &trained);
  task.relay.around([&] { task.library.call(&amil_api::apply, &task.arguments); });
  return {std::move(task.output), trained, {}, task.report};
}

inline amil_cost estimate(const amil_job_size& job, const options& given = {},
                          const library& library = library::linked()) {
  auto cost = sized<amil_cost>();
  library.call(&amil_api::estimate, &job, checked(given, library).get(), &cost);
  return cost;
}

}  // namespace amil
