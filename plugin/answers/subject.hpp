// What every answer is about: a host's amil_subject, checked, with its callbacks.
#pragma once

#include <amil/c/subject.h>

#include <cfenv>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>

#include "ops/dense/matrix.hpp"
#include "plugin/input/attribute_table.hpp"
#include "plugin/input/vertex_names.hpp"

namespace amil::answers {

class subject {
 public:
  // Checks the subject, and runs `work` on its threads.
  static void examine(const amil_subject* given, const std::function<void(const subject&)>& work);

  std::size_t vertices() const { return vertices_.local(); }
  std::uint64_t seed() const { return seed_; }

  // Each throws if the host left that part out. The embedding is finite.
  const amil_graph& graph() const;
  ops::const_view embedding() const;

  bool has_graph() const { return given_.graph != nullptr; }
  bool has_embedding() const { return given_.embedding != nullptr; }
  bool has_tables() const { return given_.table_count > 0 || given_.encoded != nullptr; }
  const input::vertex_names& names() const;                 // Without a graph, all are of one type.
  const amil_model* model() const { return given_.model; }  // Or null.
  // Read on first use, from one thread. It has no columns if the host gave none.
  const input::attribute_table& attributes() const;
  // Trains afresh on another graph of the same vertices, with their attributes and the model's
  // options. The rows are back to back.
  ops::buffer<float> embed_anew(const amil_graph& other) const;

  // Throws if the host has cancelled the call. Safe from several threads, as is `report`.
  void poll() const;
  void report(const char* stage, double share) const;
  // Runs one of the host's callbacks under the floating-point settings that it had.
  void call_host(const std::function<void()>& callback) const;

 private:
  explicit subject(const amil_subject& given);
  void check_embedding() const;

  amil_subject given_;
  ops::partition vertices_;
  std::uint64_t seed_ = 0;
  std::size_t threads_ = 0;
  std::fenv_t host_settings_;
  mutable std::unique_ptr<const input::attribute_table> attributes_;
  mutable std::mutex reporting_;
};

// A named part of an answer's work, which the host sees advance and can cancel.
class stage {
 public:
  stage(const subject& about, const char* name, std::uint64_t steps = 1'000'000);

  // Safe from several threads.
  void advance(std::uint64_t steps = 1);
  // For work that counts in shares of the whole.
  std::function<void(double)> by_shares() {
    return [this](double share) { advance(static_cast<std::uint64_t>(share * steps_)); };
  }
  // For a stage that ends early.
  void finish() { advance(steps_); }

 private:
  const subject& about_;
  const char* name_;
  std::uint64_t steps_;
  std::uint64_t done_ = 0;
  std::mutex counting_;
};

}  // namespace amil::answers
