#include "plugin/abi/recommend.hpp"

#include <memory>

#include "plugin/abi/boundary.hpp"
#include "plugin/answers/recommend/recommend.hpp"
#include "plugin/training/state.hpp"

namespace amil::abi {

amil_status recommend(const amil_subject* subject, const amil_recommendation* recommendation,
                      amil_error* error) {
  return guarded(error, [&] {
    const amil_recommendation request = read_struct(recommendation, "recommendation");
    if (request.model != nullptr) *request.model = nullptr;
    if (request.recall != nullptr) shared_size(request.recall, "recommendation->recall");
    answers::subject::examine(subject, [&](const answers::subject& about) {
      auto model = std::make_unique<amil_model>(required(about.model(), "subject->model"));
      model->ranker = answers::recommender::recommend(about, request);
      amil_recall recall = model->ranker->recall();
      recall.reused = about.model()->ranker != nullptr ? 1 : 0;
      if (request.recall != nullptr) write_struct(recall, request.recall, "recommendation->recall");
      if (request.model != nullptr) *request.model = model.release();
    });
  });
}

}  // namespace amil::abi
