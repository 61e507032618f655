// What the answers are about, for callers that hold plain arrays.
#pragma once

#include <amil/amil.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace amil {

inline constexpr std::uint32_t no_vertex = AMIL_NO_VERTEX;

// An embedded graph. It borrows all that it points to. Each answer says which parts it needs.
struct subject {
  // Rows of `dimensions` floats, back to back.
  subject(const float* rows, std::size_t row_count, std::size_t row_length,
          amil::library from = amil::library::linked())
      : library(std::move(from)), embedding(rows), vertices(row_count), dimensions(row_length) {}
  explicit subject(const amil::embedding& rows, amil::library from = amil::library::linked())
      : subject(rows.data(), rows.rows(), rows.dimensions(), std::move(from)) {}
  subject(const simple_graph& embedded, const outcome& result)
      : subject(result.embedding, embedded.library()) {
    graph = &embedded;
    model = &result.model;
  }

  amil::library library;
  const float* embedding;
  std::size_t vertices;
  std::size_t dimensions;
  const simple_graph* graph = nullptr;
  attribute_source attributes;
  const amil::model* model = nullptr;
  amil::options options;  // `threads`, `seed` and `cancelled` matter.
  // Hears how much of a stage is done, from 0 to 1. Called from any thread, but one at a time.
  std::function<void(const char* stage, double share)> on_progress;
};

namespace detail {

// One call of an answer: the subject as C sees it, and the exceptions of its callbacks.
class question {
 public:
  explicit question(const subject& about) : about_(about) {}

  template <class Function, class... Arguments>
  void ask(Function amil_api::*function, Arguments... arguments) {
    const auto settings = checked(about_.options, about_.library);
    auto plain = sized<amil_subject>();
    plain.graph = about_.graph != nullptr ? about_.graph->get() : nullptr;
    about_.attributes.give_to(plain);
    plain.embedding = about_.embedding;
    plain.vertices = about_.vertices;
    plain.dimensions = about_.dimensions;
    plain.model = about_.model != nullptr ? about_.model->get() : nullptr;
    plain.options = settings.get();
    plain.context = this;
    plain.on_progress = about_.on_progress ? on_progress : nullptr;
    plain.cancelled = cancelled;
    relay.around([&] { about_.library.call(function, &plain, arguments...); });
  }

  exception_relay relay;

 private:
  static void on_progress(void* context, const char* stage, double share) {
    auto& self = *static_cast<question*>(context);
    if (self.relay.guard([&] { self.about_.on_progress(stage, share); }) != 0) self.failed_ = true;
  }

  static int cancelled(void* context) {
    auto& self = *static_cast<question*>(context);
    const auto& asked = self.about_.options.cancelled;
    bool cancel = true;
    self.relay.guard([&] { cancel = self.failed_ || (asked && asked()); });
    return cancel ? 1 : 0;
  }

  const subject& about_;
  std::atomic<bool> failed_{false};
};

}  // namespace detail
}  // namespace amil
