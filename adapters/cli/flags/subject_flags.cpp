#include "adapters/cli/flags/subject_flags.hpp"

namespace amil::cli {

std::vector<flag_group> subject_flags::after(std::vector<flag_group> own) {
  own.push_back(
      {"In place of training",
       {{"--embedding", "FILE", "Any file that 'amil embed' writes.", &request_.embedding},
        {"--model", "FILE", "Embed the graph with this saved model.", &request_.model}}});
  own.push_back(input_.flags());
  own.push_back(model_.flags());
  own.back().flags.push_back(request_.limits.limit_flag());
  return own;
}

flag subject_flags::show_column_flag() {
  return {"--show-column", "COLUMN", "Show this column of the vertex table beside the ids.",
          &request_.shown_column};
}

subject_request subject_flags::request(const context& here) const {
  subject_request request = request_;
  request.settings = model_.options(here);
  request.has_graph = input_.names_a_graph();
  request.files = request.has_graph ? input_.request() : input_.given();
  if (!request.has_graph && !request.model.empty()) {
    throw failure(exit_code::usage, "--model needs a graph to embed: give --edges or --graph.");
  }
  if (!request.has_graph && request.embedding.empty()) {
    throw failure(exit_code::usage,
                  "name a graph with --edges FILE or --graph FILE, or give --embedding FILE.");
  }
  return request;
}

}  // namespace amil::cli
