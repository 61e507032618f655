// The part of amil_embed and amil_apply that is the same for every type of graph and map.
#pragma once

#include <amil/amil.hpp>
#include <amil/boost_graph/arcs.hpp>
#include <amil/boost_graph/vertex_attributes.hpp>
#include <amil/boost_graph/vertex_types.hpp>
#include <amil/boost_graph/workers.hpp>
#include <amil/result.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>

namespace amil::detail {

class call {
 public:
  // Trains, unless there is a model to apply. Wrong options fail here, before anything is read.
  call(options given, amil::library library, std::optional<model> applied = std::nullopt)
      : given_(std::move(given)),
        library_(std::move(library)),
        applied_(std::move(applied)),
        workers_(given_, library_) {}

  const options& given() const { return given_; }
  const std::optional<numbering>& names() const { return names_; }
  const workers& pool() const { return workers_; }
  const std::optional<model>& earlier_model() const { return applied_ ? applied_ : given_.start; }

  // Embedding values that cannot be resized choose the dimensions, or must agree with them.
  void fit_dimensions(std::optional<std::size_t> length) {
    if (!length) return;
    const auto is_dimensions = [](const setting& each) { return each.name == "dimensions"; };
    if (!earlier_model() &&
        std::none_of(given_.settings.begin(), given_.settings.end(), is_dimensions)) {
      given_.set("dimensions", *length);
    }
    const std::size_t dimensions = dimensions_of(checked(given_, library_).get(), library_,
                                                 earlier_model() ? &*earlier_model() : nullptr);
    if (dimensions != *length) {
      throw error(AMIL_INVALID_OPTION, "The embedding map's values hold " +
                                           std::to_string(*length) + " numbers, but " +
                                           (earlier_model() ? "the model's" : "the option") +
                                           " 'dimensions' is " + std::to_string(dimensions) + ".");
    }
  }

  // `stated` is the count from props.columns(), or 0.
  void fit_columns(attribute_rows& attributes, std::size_t stated) const {
    attributes.widen(stated);
    if (stated != 0 && attributes.columns() != stated) {
      throw error(AMIL_INVALID_INPUT,
                  "The attributes have " + std::to_string(attributes.columns()) +
                      " columns, but props.columns() states " + std::to_string(stated) + ".");
    }
    if (earlier_model()) attributes.widen(earlier_model()->summary().columns);
  }

  template <class Vertices, class NameMaps>
  void name_vertices(const Vertices& vertices, const NameMaps& maps) {
    names_ = detail::name_vertices(vertices, maps, given_, library_);
  }

  // Takes the arcs, to free them before training starts.
  simple_graph build(arc_list&& arcs, std::size_t vertices,
                     const amil_communicator* communicator = nullptr) {
    const arc_list taken = std::move(arcs);
    amil_arcs view = taken.view(vertices);
    view.communicator = communicator;
    if (names_) view.names = names_->names().get();
    timings_.copy_in = lap();
    return simple_graph(view, given_, library_);
  }

  // `write` is reached only if all else has succeeded.
  result run(const simple_graph& graph, vertex_attributes& attributes, const vertex_namer& name,
             const std::function<void(const embedding&)>& write) {
    timings_.build = lap();
    attribute_source source = attributes.source();
    std::vector<column_info> columns;
    if (!source.tables.empty()) {
      options with_model = given_;
      with_model.start = earlier_model();
      with_model.resume = given_.resume && !applied_;
      source = encode(graph, source, with_model);
      columns = source.encoded->columns();
    }
    timings_.copy_in += lap();
    outcome done = embed_or_apply(graph, source, attributes.matrix, name);
    timings_.prepare = done.report.prepare_seconds;
    timings_.train = done.report.train_seconds;
    timings_.encode = done.report.encode_seconds;
    lap();
    write(std::exchange(done.embedding, {}));
    timings_.copy_out = lap();
    std::vector<std::string> used;
    for (const column_info& column : columns) {
      if (column.used()) used.push_back(column.name);
    }
    return {done.model, std::move(done.history), timings_, std::move(used), std::move(columns)};
  }

 private:
  using clock = std::chrono::steady_clock;

  outcome embed_or_apply(const simple_graph& graph, const attribute_source& columns,
                         const attribute_rows& attributes, const vertex_namer& name) const {
    try {
      return applied_ ? amil::apply(*applied_, graph, columns, given_)
                      : amil::embed(graph, columns, given_);
    } catch (const error& cause) {
      if (cause.status() == AMIL_INVALID_INPUT) attributes.throw_if_not_finite(name);
      throw;
    }
  }

  double lap() {
    const double before = timings_.total;
    timings_.total = std::chrono::duration<double>(clock::now() - start_).count();
    return timings_.total - before;
  }

  clock::time_point start_ = clock::now();
  options given_;
  amil::library library_;
  std::optional<model> applied_;
  workers workers_;
  std::optional<numbering> names_;
  timings timings_;
};

}  // namespace amil::detail
