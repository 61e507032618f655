#include "adapters/files/bytes/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "adapters/files/error.hpp"

namespace amil::files {
namespace {

[[noreturn]] void fail_output(const std::filesystem::path& path, int code) {
  throw error(fmt::format("{}: cannot write it: {}.", path.string(),
                          code == ENOENT ? "its folder does not exist"
                                         : std::generic_category().message(code)),
              error::side::output);
}

// Renaming over a link would replace the link, and leave the user's file as it was.
std::filesystem::path past_links(std::filesystem::path path) {
  std::error_code failure;
  for (int depth = 0; depth < 40 && std::filesystem::is_symlink(path, failure); ++depth) {
    path = path.parent_path() / std::filesystem::read_symlink(path, failure);
  }
  return path.has_parent_path() ? path : "." / path;
}

std::filesystem::path spare_name(const std::filesystem::path& target) {
  return target.parent_path() / fmt::format(".amil-{:08x}.partial", std::random_device()());
}

std::string descriptor_path(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

}  // namespace

void check_output(const std::filesystem::path& path,
                  std::span<const std::filesystem::path> inputs) {
  std::error_code unknown;
  for (const std::filesystem::path& input : inputs) {
    if (!std::filesystem::equivalent(path, input, unknown)) continue;
    throw error(fmt::format("{}: writing it would overwrite the input {}. Choose another path.",
                            path.string(), input.string()),
                error::side::output);
  }
  // Opening a pipe would wait for its reader, and closing it would end what that reads.
  if (!std::filesystem::is_fifo(path, unknown)) const output_file trial(path);
}

output_file::output_file(const std::filesystem::path& path) : path_(path) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) fail();
  if (exists && !S_ISREG(old.st_mode)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail();
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) fail();
  if (!path.has_filename()) fail_output(path, ENOENT);
  target_ = past_links(path);
  if (access("/proc/self/fd", X_OK) == 0) {
    descriptor_ = open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  }
  if (descriptor_ < 0) {
    // NFS and some other cluster file systems have no unnamed files.
    temporary_ = spare_name(target_);
    descriptor_ = open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor_ < 0) fail();
  }
  if (exists) fchmod(descriptor_, old.st_mode & 0777);
}

output_file::~output_file() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void output_file::write(std::string_view bytes) {
  constexpr std::size_t step = std::size_t{8} << 20;
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), std::min(step, bytes.size()));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail();
    bytes.remove_prefix(count);
    const std::uint64_t before = std::exchange(written_, written_ + count);
    // Starts the disk on each whole step, so that `flush` has little left to wait for.
    if (written_ / step != before / step) {
      sync_file_range(descriptor_, before / step * step, step, SYNC_FILE_RANGE_WRITE);
    }
  }
}

void output_file::flush() {
  if (!target_.empty() && fsync(descriptor_) != 0) fail();
}

void output_file::commit() {
  flush();
  if (target_.empty()) return;
  if (temporary_.empty()) {
    const auto link_as = [&](const std::filesystem::path& name) {
      return linkat(AT_FDCWD, descriptor_path(descriptor_).c_str(), AT_FDCWD, name.c_str(),
                    AT_SYMLINK_FOLLOW) == 0;
    };
    if (link_as(target_)) return;
    const std::filesystem::path name = spare_name(target_);
    if (!link_as(name)) fail();
    temporary_ = name;
  }
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void output_file::fail() const { fail_output(path_, errno); }

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  output_file file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace amil::files
