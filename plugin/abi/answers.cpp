#include "plugin/abi/answers.hpp"

#include "plugin/abi/boundary.hpp"
#include "plugin/answers/cluster/cluster.hpp"
#include "plugin/answers/predict/predict.hpp"
#include "plugin/answers/similar.hpp"

namespace amil::abi {

amil_status label_classes(const amil_labels* labels, std::uint32_t* examples,
                          amil_label_summary* summary, amil_error* error) {
  return guarded(error, [&] {
    const answers::labels::label_classes classes(labels);
    if (summary != nullptr) write_struct(classes.summary, summary, "summary");
    if (examples == nullptr) return;
    for (const std::uint32_t number : classes.of_vertex) *examples++ = classes.example_of(number);
  });
}

amil_status predict(const amil_subject* subject, const amil_labels* labels,
                    amil_prediction* prediction, amil_error* error) {
  return guarded(error, [&] {
    amil_prediction request = read_struct(prediction, "prediction");
    const answers::labels::label_classes classes(labels);
    if (request.labels != nullptr)
      write_struct(classes.summary, request.labels, "prediction->labels");
    answers::subject::examine(subject, [&](const answers::subject& about) {
      request.expected_accuracy = answers::labels::predict_labels(about, classes, request);
    });
    write_struct(request, prediction, "prediction");
  });
}

amil_status cluster(const amil_subject* subject, amil_clustering* clustering, amil_error* error) {
  return guarded(error, [&] {
    amil_clustering request = read_struct(clustering, "clustering");
    answers::subject::examine(subject, [&](const answers::subject& about) {
      request.found = answers::find_clusters(about, request);
    });
    write_struct(request, clustering, "clustering");
  });
}

amil_status similar(const amil_subject* subject, amil_search* search, amil_error* error) {
  return guarded(error, [&] {
    amil_search request = read_struct(search, "search");
    answers::subject::examine(subject, [&](const answers::subject& about) {
      request.recall = answers::find_similar(about, request);
    });
    write_struct(request, search, "search");
  });
}

}  // namespace amil::abi
