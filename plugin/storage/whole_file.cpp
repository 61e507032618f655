#include "plugin/storage/whole_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <mutex>
#include <random>
#include <set>
#include <system_error>
#include <utility>

namespace amil::storage {
namespace {

constexpr std::size_t bytes_per_write = std::size_t{8} << 20;

// Held while a file gains or loses a name.
std::mutex naming;
std::set<std::filesystem::path> spare_names;

// /dev/stdout and /dev/fd/N lead to these links.
bool names_a_descriptor(const std::filesystem::path& path) {
  std::error_code unknown;
  return std::filesystem::equivalent(path.parent_path(), "/proc/self/fd", unknown);
}

// Renaming over a link would replace the link, and leave the user's file as it was.
std::filesystem::path past_links(std::filesystem::path path) {
  constexpr int longest_chain = 40;  // As in Linux.
  std::error_code unknown;
  path = std::filesystem::absolute(path, unknown);
  for (int depth = 0; depth < longest_chain; ++depth) {
    if (!std::filesystem::is_symlink(path, unknown) || names_a_descriptor(path)) break;
    path = path.parent_path() / std::filesystem::read_symlink(path, unknown);
  }
  return path;
}

// Opening a descriptor's file again would lose its position, and with it what the file holds.
int open_stream(const std::filesystem::path& path) {
  if (!names_a_descriptor(path)) return open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY);
  const int given = std::stoi(path.filename());
  const bool writable = (fcntl(given, F_GETFL) & O_ACCMODE) != O_RDONLY;
  return fcntl(writable ? given : -1, F_DUPFD_CLOEXEC, 0);
}

std::filesystem::path spare_beside(const std::filesystem::path& target) {
  std::random_device random;
  return target.parent_path() / fmt::format(".amil-{:08x}{:08x}.partial", random(), random());
}

bool overwrite(const std::filesystem::path& target, int source) {
  const int sink = open(target.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC);
  if (sink < 0) return false;
  off_t position = 0;
  ssize_t copied = 1;
  while (copied > 0) copied = sendfile(sink, source, &position, bytes_per_write);
  const bool whole = copied == 0 && fsync(sink) == 0;
  return close(sink) == 0 && whole;
}

// Makes a rename survive a power cut, where the folder can be read and its file system does that.
void sync_folder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

std::string describe_failure(const std::filesystem::path& path, int code,
                             const std::filesystem::path& rescued) {
  return fmt::format(
      "{}: cannot write it: {}.{}", path.string(),
      code == ENOENT ? "its folder does not exist" : std::generic_category().message(code),
      rescued.empty() ? "" : fmt::format(" The finished file is kept as {}.", rescued.string()));
}

}  // namespace

write_error::write_error(const std::filesystem::path& path, int code,
                         const std::filesystem::path& rescued)
    : std::runtime_error(describe_failure(path, code, rescued)), code_(code) {}

bool is_stream(const std::filesystem::path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 &&
         (!S_ISREG(status.st_mode) || names_a_descriptor(past_links(path)));
}

void abandon_unfinished_files() {
  naming.lock();
  for (const std::filesystem::path& name : spare_names) unlink(name.c_str());
}

whole_file::whole_file(const std::filesystem::path& path) : path_(path) {
  if (is_stream(path)) {
    descriptor_ = open_stream(past_links(path));
    if (descriptor_ < 0) fail(errno);
    return;
  }
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists ? access(path.c_str(), W_OK) != 0 : errno != ENOENT) fail(errno);
  if (!path.has_filename()) fail(ENOENT);
  target_ = past_links(path);
  if (names_a_descriptor(target_)) fail(EBADF);
  if (access("/proc/self/fd", X_OK) == 0) {
    descriptor_ = open(target_.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  }
  if (descriptor_ < 0) give_spare_name();  // NFS and its like have no unnamed files.
  if (exists) fchmod(descriptor_, old.st_mode & 0777);
}

whole_file::~whole_file() {
  close(descriptor_);
  if (spare_.empty()) return;
  const std::lock_guard lock(naming);
  unlink(spare_.c_str());
  spare_names.erase(spare_);
}

void whole_file::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count =
        ::write(descriptor_, bytes.data(), std::min(bytes_per_write, bytes.size()));
    if (count < 0) {
      if (errno != EINTR && errno != EAGAIN) fail(errno);
      pollfd room{descriptor_, POLLOUT, 0};  // A descriptor that we were given may not block.
      poll(&room, 1, -1);
      continue;
    }
    bytes.remove_prefix(count);
    // Starts the disk now and then, so that the commit has little left to wait for.
    if ((unstarted_ += count) < bytes_per_write) continue;
    sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);
    unstarted_ = 0;
  }
}

std::uint64_t whole_file::reserve(std::uint64_t count) {
  const off_t start = lseek(descriptor_, 0, SEEK_END);
  const off_t end = start + static_cast<off_t>(count);
  if (fallocate(descriptor_, 0, 0, end) != 0 && errno == ENOSPC) fail(errno);
  if (ftruncate(descriptor_, end) != 0 || lseek(descriptor_, end, SEEK_SET) < 0) {
    fail(errno);
  }
  return start;
}

std::filesystem::path whole_file::local_name() const {
  return spare_.empty() ? fmt::format("/proc/self/fd/{}", descriptor_) : spare_.string();
}

const std::filesystem::path& whole_file::shared_name() {
  if (spare_.empty()) give_spare_name();
  return spare_;
}

void whole_file::give_spare_name() {
  const std::filesystem::path name = spare_beside(target_);
  const std::lock_guard lock(naming);
  if (descriptor_ < 0) {
    descriptor_ = open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    if (descriptor_ < 0) fail(errno);
  } else if (linkat(AT_FDCWD, local_name().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW)) {
    fail(errno);
  }
  spare_names.insert(spare_ = name);
}

void whole_file::commit_together(std::vector<whole_file*> files) {
  std::erase_if(files, [](const whole_file* file) { return !file->replaces(); });
  for (whole_file* file : files) {
    if (fsync(file->descriptor_) != 0) file->fail(errno);
    file->shared_name();
  }
  {
    const std::lock_guard lock(naming);
    for (whole_file* file : files) {
      spare_names.erase(file->spare_);
      file->rescued_ = std::exchange(file->spare_, {});
    }
    for (whole_file* file : files) file->put_in_place();
  }
  for (const whole_file* file : files) sync_folder(file->target_.parent_path());
}

// A mounted file, or another user's in a sticky folder, can be written but not replaced.
void whole_file::put_in_place() {
  if (rename(rescued_.c_str(), target_.c_str()) != 0) {
    if ((errno != EBUSY && errno != EPERM) || !overwrite(target_, descriptor_)) {
      fail(errno);
    }
    unlink(rescued_.c_str());
  }
  rescued_.clear();
}

void whole_file::fail(int code) const { throw write_error(path_, code, rescued_); }

}  // namespace amil::storage
