#include "adapters/python/native/answers.hpp"

#include <amil/answers.hpp>
#include <amil/recommend.hpp>

#include "adapters/files/bytes/output_file.hpp"
#include "adapters/python/native/graph.hpp"
#include "adapters/report/map/vertex_map.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::python {
namespace {

// Lives for one call, during which its caller holds the graph, the model and the monitor.
class question {
 public:
  question(const attributed_graph& graph, const py::object& embedding, const model& trained,
           const settings& given, monitor& watch)
      : graph_(graph),
        watch_(watch),
        about_(held_.values<float>(embedding).data(), graph.get().local_vertices(),
               trained.summary().dimensions) {
    about_.graph = &graph.get();
    about_.attributes = graph.attributes();
    about_.model = &trained;
    about_.options = watch.watching(given);
    about_.on_progress = [&watch](const char* stage, double share) { watch.report(stage, share); };
  }

  py::tuple predict(const py::object& labels, const std::vector<std::string>& unknown) {
    const known_labels known{*held_.column(labels), unknown};
    auto found = without_gil([&] { return amil::predict(about_, known); });
    return py::make_tuple(to_array(std::move(found.examples)),
                          to_array(std::move(found.confidences)), to_array(std::move(found.known)),
                          found.labels.placeholders, found.expected_accuracy,
                          found.labels.largest_share);
  }

  py::tuple cluster(std::size_t wanted) {
    auto found = without_gil([&] { return amil::cluster(about_, wanted); });
    py::list described;
    for (const cluster_description& each : found.descriptions) {
      described.append(py::make_tuple(each.vertices, each.traits, to_array(each.typical)));
    }
    return py::make_tuple(to_array(std::move(found.clusters)), described);
  }

  py::tuple similar(const py::object& queries, std::size_t top, const std::string& among,
                    bool approximate) {
    const search wanted{top, rows_in(queries), among, approximate};
    auto found = without_gil([&] { return amil::similar(about_, wanted); });
    return py::make_tuple(to_array(std::move(found.neighbours), found.top),
                          to_array(std::move(found.similarities), found.top), found.recall);
  }

  py::tuple recommend(const py::object& queries, std::size_t top, const std::string& among) {
    const link_search wanted{top, rows_in(queries), among};
    auto found = without_gil([&] { return amil::recommend(about_, wanted); });
    const amil_recall& recall = found.recall;
    return py::make_tuple(
        to_array(std::move(found.neighbours), found.top),
        to_array(std::move(found.scores), found.top),
        recall.vertices > 0 ? py::make_tuple(recall.ranker, recall.popularity) : py::tuple(),
        found.model);
  }

  report::vertex_map map(const py::object& groups, const std::vector<std::string>& group_names,
                         const std::string& legend_title, const py::object& kept,
                         const py::object& detail_of_row, const std::string& title,
                         std::uint64_t sample) {
    if (sample > report::largest_map) {
      throw error(AMIL_INVALID_OPTION,
                  "sample: ask for 1 to " + std::to_string(report::largest_map) + ".");
    }
    const vertex_names names = names_of(graph_.get());
    const report::map_subject drawn{{about_.embedding, about_.vertices, about_.dimensions},
                                    held_.values<std::int32_t>(groups),
                                    group_names,
                                    [&](std::size_t row) { return names.name(row); }};
    const report::map_settings how{title,
                                   legend_title,
                                   sample,
                                   whole_option(about_.options, "seed"),
                                   rows_in(kept).value_or(rows()),
                                   [&](double share) { watch_.report("Drawing", share); }};
    report::vertex_map map;
    without_gil([&] {
      ops::run_on_threads(whole_option(about_.options, "threads"),
                          [&] { map = report::map_vertices(drawn, how); });
    });
    if (detail_of_row.is_none()) return map;
    for (const std::uint32_t row : map.rows)
      map.details.push_back(detail_of_row(row).cast<std::string>());
    return map;
  }

 private:
  using rows = std::vector<std::uint32_t>;

  std::optional<rows> rows_in(const py::object& array) {
    if (array.is_none()) return std::nullopt;
    const auto given = held_.values<std::uint32_t>(array);
    return rows(given.begin(), given.end());
  }

  const attributed_graph& graph_;
  monitor& watch_;
  borrowed held_;
  subject about_;
};

py::tuple points_on(const report::vertex_map& map) {
  std::vector<float> coordinates;
  for (const auto [x, y] : map.points) coordinates.insert(coordinates.end(), {x, y});
  return py::make_tuple(to_array(map.rows), to_array(std::move(coordinates), 2));
}

}  // namespace

void bind_answers(py::module_& module) {
  py::class_<question>(module, "Subject")
      .def(py::init<const attributed_graph&, const py::object&, const model&, const settings&,
                    monitor&>())
      .def("predict", &question::predict)
      .def("cluster", &question::cluster)
      .def("similar", &question::similar)
      .def("recommend", &question::recommend)
      .def("map", &question::map);
  py::class_<report::vertex_map>(module, "Map")
      .def("page", report::map_as_page)
      .def("svg", report::map_as_svg)
      .def("points", points_on);
  module.def("label_examples", [](const py::object& labels) {
    borrowed held;
    return to_array(classes_of({*held.column(labels)}).examples);
  });
  module.def("write_file",
             [](const std::string& path, std::string_view text) { files::write_file(path, text); });
}

}  // namespace amil::python
