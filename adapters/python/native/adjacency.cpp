// Each neighbour and each edge's data is an object of its own, somewhere on the heap. Python's
// iterators wait for one after the other, and this fetches a batch of them at once.
#include "adapters/python/native/adjacency.hpp"

#include <cstdint>
#include <unordered_map>

namespace amil::python {
namespace {

class edge_collector {
 public:
  edge_collector(const py::list& nodes, bool directed) : directed_(directed), nodes_(nodes) {
    row_of_hash_.reserve(nodes.size());
    for (std::int32_t row = 0; const py::handle node : nodes) {
      const auto [entry, added] = row_of_hash_.emplace(py::hash(node), row);
      if (!added) entry->second = shared_hash;
      ++row;
    }
  }

  void add(py::handle node, py::handle neighbours) {
    const std::int32_t row = row_of(node);
    const py::dict plain(py::reinterpret_borrow<py::object>(neighbours));  // A view is copied.
    for (const auto [neighbour, data] : plain) {
      __builtin_prefetch(neighbour.ptr());
      __builtin_prefetch(data.ptr());
    }
    for (const auto [neighbour, data] : plain) {
      batch_.push_back({row, py::reinterpret_borrow<py::object>(neighbour),
                        py::reinterpret_borrow<py::object>(data)});
    }
    if (batch_.size() >= arcs_per_batch) take_batch();
  }

  py::tuple finish() && {
    take_batch();
    return py::make_tuple(to_array(std::move(ends_), 2), data_);
  }

 private:
  static constexpr std::size_t arcs_per_batch = 1024;
  static constexpr std::int32_t shared_hash = -1;

  struct arc {
    std::int32_t source;
    py::object target;
    py::object data;
  };

  // Every neighbour is a node, so a hash that only one node has needs no comparison.
  std::int32_t row_of(py::handle node) {
    const std::int32_t row = row_of_hash_.at(py::hash(node));
    if (row != shared_hash) return row;
    for (std::size_t i = row_of_node_.size(); i < nodes_.size(); ++i) row_of_node_[nodes_[i]] = i;
    return row_of_node_[node].cast<std::int32_t>();
  }

  void take_batch() {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    targets_.clear();
    for (const arc& each : batch_) targets_.push_back(row_of(each.target));
    for (std::size_t i = 0; i < batch_.size(); ++i) {
      const auto& [source, target, data] = batch_[i];
      if (!directed_ && targets_[i] < source) continue;
      if (!data_.empty() || py::len(data) != 0) {
        while (data_.size() < ends_.size() / 2) data_.append(no_data_);
        data_.append(data);
      }
      ends_.insert(ends_.end(), {source, targets_[i]});
    }
    batch_.clear();
  }

  bool directed_;
  py::list nodes_;
  std::unordered_map<py::ssize_t, std::int32_t> row_of_hash_;
  py::dict row_of_node_;  // Filled when a shared hash first needs it.
  std::vector<arc> batch_;
  std::vector<std::int32_t> targets_;
  std::vector<std::int32_t> ends_;
  py::list data_;  // Empty for as long as no edge has any.
  py::dict no_data_;
};

}  // namespace

void bind_adjacency(py::module_& module) {
  module.def("adjacency_edges", [](const py::list& nodes, const py::iterable& rows, bool directed) {
    edge_collector edges(nodes, directed);
    for (const py::handle row : rows) {
      const auto pair = row.cast<py::tuple>();
      edges.add(pair[0], pair[1]);
    }
    return std::move(edges).finish();
  });
}

}  // namespace amil::python
