#include "adapters/files/embedding/ids_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <fstream>

#include "adapters/files/collective.hpp"
#include "adapters/files/embedding/embedding_format.hpp"
#include "adapters/files/embedding/escape.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/text/cells.hpp"
#include "ops/runtime/hash.hpp"

namespace amil::files {
namespace {

// A list of ids has no room for a signature, so the last digits of its time of change are one.
// Unlike an extended attribute, it works on NFS, and any edit by the user removes it.
constexpr long signed_nanoseconds = 271'828;
constexpr long millisecond = 1'000'000;

void sign(const std::filesystem::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return;
  status.st_mtim.tv_nsec += signed_nanoseconds - status.st_mtim.tv_nsec % millisecond;
  const std::array times{status.st_atim, status.st_mtim};
  utimensat(AT_FDCWD, path.c_str(), times.data(), 0);
}

bool is_unsigned_file(const std::filesystem::path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
         status.st_mtim.tv_nsec % millisecond != signed_nanoseconds;
}

bool holds_only_numbers(const std::filesystem::path& path) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!plain_double(line)) return false;
  }
  return file.eof();
}

// As PATH.1, or under the next free number.
void keep_copy(const std::filesystem::path& path) {
  for (std::size_t number = 1;; ++number) {
    const std::string copy = fmt::format("{}.{}", path.string(), number);
    std::error_code failure;
    if (std::filesystem::copy_file(path, copy, failure)) return;
    if (failure != std::errc::file_exists) {
      throw storage::write_error(copy, failure.value());
    }
  }
}

// Makes jobs with one output take turns, where the file system has locks.
class output_lock {
 public:
  explicit output_lock(const std::filesystem::path& output) {
    const std::string name = output.filename();
    path_ = output.parent_path() /
            fmt::format(".amil-{:016x}.lock", XXH3_64bits(name.data(), name.size()));
    // The last holder removes the file, which its waiters then hold in vain.
    for (struct stat held{}; held.st_nlink == 0;) {
      close(descriptor_);
      descriptor_ = open(path_.c_str(), O_CREAT | O_RDWR | O_NOFOLLOW | O_CLOEXEC, 0666);
      if (descriptor_ < 0) descriptor_ = open(path_.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
      if (flock(descriptor_, LOCK_EX) != 0) return;
      if (fstat(descriptor_, &held) != 0 && errno != ESTALE) return;
    }
  }
  output_lock(const output_lock&) = delete;
  output_lock& operator=(const output_lock&) = delete;
  ~output_lock() {
    unlink(path_.c_str());
    close(descriptor_);
  }

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace

ids_file::ids_file(const std::filesystem::path& array, const vertex_ids& ids,
                   const ops::ranks& ranks)
    : array_(array),
      path_(ids_path(array)),
      ids_(ids),
      ranks_(ranks),
      row_numbers_(!ranks.any(ids.first_number() != ops::sum_before(ranks, ids.size()))) {}

std::string ids_file::own_lines() const {
  std::vector<std::string> blocks(ops::ceil_div(ids_.size(), light_block));
  ops::parallel_blocks(ids_.size(), light_block, [&](std::size_t first, std::size_t count) {
    std::string text;
    for (std::size_t row = first; row < first + count; ++row) {
      text.append(percent_escaped(ids_[row], reserved_in_lines)).push_back('\n');
    }
    blocks[first / light_block] = std::move(text);
  });
  std::string lines;
  for (const std::string& block : blocks) lines += block;
  return lines;
}

bool ids_file::holds_these_ids() const {
  const std::string lines = own_lines();
  std::ifstream file(path_, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(ops::sum_before(ranks_, lines.size())));
  std::string found(lines.size(), 0);
  file.read(found.data(), static_cast<std::streamsize>(found.size()));
  const bool is_last = ranks_.own() + 1 == ranks_.count();
  return !ranks_.any(!file || found != lines || (is_last && file.peek() != EOF));
}

bool ids_file::is_in_the_way() const {
  return ranks_.any(ranks_.own() == 0 && is_unsigned_file(path_)) &&
         (row_numbers_ || !holds_these_ids());
}

bool ids_file::check() const {
  if (!is_in_the_way()) return false;
  // Copying loses the signature. An older pair is still the output that was asked to be replaced.
  // But names beside row numbers are the user's own key to them.
  std::error_code absent;
  if (ranks_.any(ranks_.own() == 0 && std::filesystem::exists(array_, absent) &&
                 (!row_numbers_ || holds_only_numbers(path_)))) {
    return true;
  }
  throw error(
      fmt::format("{}: this file would be {} the ids of {}, and nothing shows that amil wrote it. "
                  "Move or delete it, or choose another --output.",
                  path_.string(), row_numbers_ ? "mistaken for" : "replaced by", array_.string()),
      error::side::output);
}

void ids_file::commit_with(shared_output& array) const {
  std::optional<shared_output> list;
  if (!row_numbers_) list.emplace(path_, ranks_).append_bytes(own_lines());
  const bool in_the_way = is_in_the_way();
  array.on_first_rank([&](output_file& values) {
    const output_lock turn(path_);
    // Another job may have been signing it.
    if (in_the_way && is_unsigned_file(path_)) keep_copy(path_);
    if (list) {
      output_file::commit_together({list->file(), &values});
      return sign(path_);
    }
    values.commit();
    std::error_code absent;
    if (std::filesystem::is_regular_file(path_, absent) &&
        (in_the_way || !is_unsigned_file(path_))) {
      if (unlink(path_.c_str()) != 0) throw storage::write_error(path_, errno);
    }
  });
}

}  // namespace amil::files
