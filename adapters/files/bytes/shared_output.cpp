#include "adapters/files/bytes/shared_output.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>

#include "adapters/files/collective.hpp"
#include "adapters/files/error.hpp"

namespace amil::files {
namespace {

// Large enough for a disk's full speed, and two huge pages.
constexpr std::size_t write_block = std::size_t{4} << 20;
// A multiple of every size of page and sector.
constexpr std::size_t direct_alignment = std::size_t{64} << 10;
constexpr std::size_t writes_in_flight = 8;

// An unfinished file, opened again to fill a range of it.
class range_writer {
 public:
  range_writer(const std::filesystem::path& name, const std::filesystem::path& shown)
      : shown_(shown),
        cached_(open(name.c_str(), O_WRONLY | O_CLOEXEC)),
        direct_(open(name.c_str(), O_WRONLY | O_CLOEXEC | O_DIRECT)) {}
  range_writer(const range_writer&) = delete;
  range_writer& operator=(const range_writer&) = delete;
  ~range_writer() {
    close(cached_);
    close(direct_);
  }

  bool is_open() const { return cached_ >= 0; }

  // Writes through the page cache take turns at the file's lock, and fault in as much memory again
  // as they write. So all but the ragged ends goes straight to the disk.
  void write(std::string_view bytes, std::uint64_t offset) const {
    const std::size_t head = std::min(bytes.size(), -offset % direct_alignment);
    const std::size_t body = (bytes.size() - head) / direct_alignment * direct_alignment;
    if (body < write_block || direct_ < 0) {
      write_cached(bytes, offset);
    } else {
      write_direct(bytes.substr(head, body), offset + head);
      write_cached(bytes.substr(0, head), offset);
      write_cached(bytes.substr(head + body), offset + head + body);
    }
    if (fdatasync(cached_) != 0) throw storage::write_error(shown_, errno);
  }

 private:
  void write_cached(std::string_view bytes, std::uint64_t offset) const {
    while (!bytes.empty()) {
      const ssize_t count = pwrite(cached_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
      if (count < 0 && errno == EINTR) continue;
      if (count < 0) throw storage::write_error(shown_, errno);
      bytes.remove_prefix(count);
      offset += count;
    }
  }

  void write_direct(std::string_view bytes, std::uint64_t offset) const {
    std::atomic<std::size_t> next = 0;
    ops::parallel_for(writes_in_flight, [&](std::size_t) {
      ops::buffer<char> aligned;
      for (std::size_t first = 0; (first = next.fetch_add(write_block)) < bytes.size();) {
        const std::string_view block = bytes.substr(first, write_block);
        aligned.resize(write_block);
        block.copy(aligned.data(), block.size());
        const auto at = static_cast<off_t>(offset + first);
        // What the file system does not take this way, it takes or refuses in the usual one.
        const auto done = std::max<ssize_t>(0, pwrite(direct_, aligned.data(), block.size(), at));
        write_cached(block.substr(done), at + done);
      }
    });
  }

  const std::filesystem::path& shown_;
  int cached_;
  int direct_;
};

}  // namespace

void write_together(const ops::ranks& ranks, const std::function<void()>& work) {
  together(ranks, [&] {
    try {
      work();
    } catch (const storage::write_error& cause) {
      throw error(cause.what(), error::side::output);
    }
  });
}

shared_output::shared_output(const std::filesystem::path& path, const ops::ranks& ranks)
    : path_(path), ranks_(ranks) {
  write_together(ranks_, [&] {
    if (ranks_.own() == 0) file_.emplace(path);
  });
}

void shared_output::on_first_rank(const std::function<void(output_file&)>& work) {
  write_together(ranks_, [&] {
    if (file_) work(*file_);
  });
}

void shared_output::append_once(std::string_view text) {
  on_first_rank([&](output_file& file) { file.write(text); });
}

void shared_output::append_bytes(std::string_view bytes) {
  if (append_in_place(bytes)) return;
  append_parts(ops::ceil_div(bytes.size(), write_block),
               [&](std::size_t index) { return bytes.substr(index * write_block, write_block); });
}

// The name is random, so a rank that can open it has rank 0's file.
bool shared_output::append_in_place(std::string_view bytes) {
  std::string name;
  on_first_rank([&](output_file& file) {
    if (file.replaces()) name = ranks_.count() > 1 ? file.shared_name() : file.local_name();
  });
  name = ops::broadcast(ranks_, name);
  if (ranks_.any(!range_writer(name, path_).is_open())) return false;

  const auto total = ranks_.total<std::uint64_t>(bytes.size());
  std::uint64_t start = 0;
  on_first_rank([&](output_file& file) { start = file.reserve(total); });
  start = ranks_.total(start) + ops::sum_before(ranks_, bytes.size());
  // Opened anew, because NFS learns a file's size on opening, and pads what it takes for the end.
  write_together(ranks_, [&] { range_writer(name, path_).write(bytes, start); });
  return true;
}

void shared_output::append_parts(std::size_t count,
                                 const std::function<std::string_view(std::size_t)>& part) {
  const ops::rank_counts counts = ranks_.all_gather(count);
  for (std::size_t rank = 0; rank < ranks_.count(); ++rank) {
    for (std::size_t index = 0; index < counts[rank]; ++index) {
      std::string_view bytes;
      together(ranks_, [&] {
        if (rank == ranks_.own()) bytes = part(index);
      });
      append_once(rank == 0 ? bytes : send_to_first(rank, bytes));
    }
  }
}

void shared_output::append_rows(std::size_t rows, std::size_t row_size,
                                const std::function<void(std::string&, std::size_t)>& format) {
  const std::size_t block = ops::rows_per_block(row_size);
  std::vector<std::string> round(128);
  append_parts(ops::ceil_div(rows, block), [&](std::size_t index) {
    if (index % round.size() == 0) {
      const std::size_t start = index * block;
      const std::size_t length = std::min(rows - start, round.size() * block);
      ops::parallel_blocks(length, block, [&](std::size_t first, std::size_t count) {
        std::string text = std::move(round[first / block]);
        text.clear();
        for (std::size_t row = first; row < first + count; ++row) format(text, start + row);
        round[first / block] = std::move(text);
      });
    }
    return std::string_view(round[index % round.size()]);
  });
}

std::string_view shared_output::send_to_first(std::size_t from, std::string_view bytes) {
  ops::rank_counts sent(ranks_.count());
  ops::rank_counts received(ranks_.count());
  sent[0] = bytes.size();
  const auto size = ranks_.total<std::uint64_t>(bytes.size());
  if (file_) received_.resize(received[from] = size);
  ranks_.exchange(bytes.data(), sent, received_.data(), received, 1);
  return {received_.data(), received_.size()};
}

}  // namespace amil::files
