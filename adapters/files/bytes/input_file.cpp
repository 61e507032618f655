#include "adapters/files/bytes/input_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <system_error>

#include "adapters/files/bytes/limits.hpp"
#include "adapters/files/bytes/text_encoding.hpp"
#include "adapters/files/collective.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/formats/linqs_tab.hpp"

namespace amil::files {
namespace {

std::string magic_of(const std::filesystem::path& path) {
  std::string magic(16, 0);
  std::ifstream(path, std::ios::binary).read(magic.data(), magic.size());
  return magic;
}

bool is_utf16(std::string_view head) {
  return head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF");
}

// These have no encoding.
bool is_binary(std::string_view head) {
  return head.starts_with("\x93NUMPY") || head.starts_with("PK\x03\x04") ||
         head.starts_with("PAR1");
}

// zlib passes bytes that are not gzip through, so this reads pipes too.
std::string unpack(const input_file& file, int descriptor) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> stream(gzdopen(dup(descriptor), "rb"), gzclose);
  if (!stream) throw std::bad_alloc();
  constexpr unsigned step = 1 << 20;
  gzbuffer(stream.get(), step);
  const auto limit = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * getpagesize() / 4;
  std::string bytes;
  for (int got = 1; got > 0;) {
    const std::size_t size = bytes.size();
    if (size > limit) file.fail("it unpacks to over a quarter of the memory. Unpack it to a file.");
    bytes.resize(size + step);
    got = gzread(stream.get(), bytes.data() + size, step);
    bytes.resize(size + std::max(got, 0));
    // After every read, since zlib 1.3.2 forgets an early end at the next one.
    int status = Z_OK;
    gzerror(stream.get(), &status);
    if (status != Z_OK) file.fail("the gzip data is damaged or cut short. Copy the file again.");
  }
  return bytes;
}

std::size_t data_lines(std::string_view text) {
  std::size_t lines = 0;
  for (std::size_t i = 1; i < text.size(); ++i) {
    const bool starts_line = text[i - 1] == '\n' || text[i - 1] == '\r';
    lines += starts_line && std::string_view("#%\r\n").find(text[i]) == std::string_view::npos;
  }
  return lines;
}

}  // namespace

struct input_file::storage {
  storage() = default;
  storage(const storage&) = delete;
  storage& operator=(const storage&) = delete;
  ~storage() {
    if (descriptor >= 0) close(descriptor);
  }

  struct stat open(const std::filesystem::path& path, const input_file& file) {
    descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    struct stat status {};
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
      file.fail(fmt::format("cannot open it: {}.", std::generic_category().message(errno)));
    }
    return opened = status;
  }

  bool changed() const {
    struct stat now {};
    return fstat(descriptor, &now) != 0 || now.st_size != opened.st_size ||
           now.st_mtim.tv_sec != opened.st_mtim.tv_sec ||
           now.st_mtim.tv_nsec != opened.st_mtim.tv_nsec;
  }

  int descriptor = -1;
  struct stat opened {};
  bool in_memory = false;
  std::string bytes;
};

input_file::input_file(const std::filesystem::path& path, const ops::ranks& ranks,
                       const std::string& encoding)
    : name_(path.string()), ranks_(ranks), storage_(std::make_shared<storage>()) {
  std::string head;
  together(ranks, [&] {
    if (ranks.own() != 0) return;
    std::error_code unknown;
    const bool is_folder = std::filesystem::is_directory(path, unknown);
    is_folder ? list_parts() : open_first(path, encoding);
    head = is_folder ? parquet_start : read_head();
  });
  parts_ = gather_texts(ranks, std::move(parts_));
  head_ = std::make_shared<std::string>(broadcast(ranks, std::move(head)));
  size_ = ranks.total(size_);
  format_ = format_of(name_, *head_);
  on_every_rank_ = ranks.count() == 1 || !ranks.any(storage_->in_memory);
  together(ranks, [&] {
    if (ranks.own() == 0 || !on_every_rank_ || !parts_.empty()) return;
    if (static_cast<std::uint64_t>(storage_->open(path, *this).st_size) != size_) {
      fail("the ranks see different files by this name. Put it on a shared file system.");
    }
  });
}

input_file::input_file(std::string name, std::string bytes)
    : name_(std::move(name)), storage_(std::make_shared<storage>()), size_(bytes.size()) {
  storage_->in_memory = true;
  storage_->bytes = std::move(bytes);
  head_ = std::make_shared<std::string>(read_head());
  format_ = format_of(name_, *head_);
}

bool input_file::needs_unpacking(const std::filesystem::path& path) {
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(path, unknown)) return true;
  const std::string magic = magic_of(path);
  return magic.starts_with("\x1F\x8B") || is_utf16(magic) || is_linqs_tab(magic);
}

void input_file::open_first(const std::filesystem::path& path, const std::string& encoding) {
  size_ = storage_->open(path, *this).st_size;
  if (!needs_unpacking(path) && (encoding.empty() || is_binary(magic_of(path)))) return;
  std::string bytes = unpack(*this, storage_->descriptor);
  const std::string source = encoding.empty() && is_utf16(bytes) ? "UTF-16" : encoding;
  converted_ = !source.empty() && !is_binary(bytes);
  if (converted_) bytes = to_utf8(std::move(bytes), source, name_);
  storage_->bytes = is_linqs_tab(bytes) ? linqs_tab_as_table(name_, bytes) : std::move(bytes);
  storage_->in_memory = true;
  size_ = storage_->bytes.size();
}

// As Spark and Hive lay them out, beside markers and checksums whose names begin with _ or a dot.
void input_file::list_parts() try {
  namespace fs = std::filesystem;
  for (auto entry = fs::recursive_directory_iterator(name_); entry != end(entry); ++entry) {
    const std::string own = entry->path().filename();
    if (own == "_temporary")
      fail("it holds _temporary, so the job that writes it has not finished.");
    if (own == "_delta_log" || own == ".hoodie") {
      fail(
          "it is a Delta or Hudi table, whose files may hold deleted rows. Export it as plain "
          "Parquet.");
    }
    const bool hidden = own.starts_with('_') || own.starts_with('.');
    if (own.find('=') == std::string::npos) entry.disable_recursion_pending();
    if (hidden || (entry->is_directory() && entry.recursion_pending())) continue;
    if (!entry->is_regular_file() || !magic_of(entry->path()).starts_with(parquet_start)) {
      fail(fmt::format("it is a folder, and '{}' in it is no Parquet part. Name a file in it.",
                       own));
    }
    parts_.push_back(entry->path());
    size_ += entry->file_size();
  }
  if (parts_.empty()) fail("it is a folder without Parquet parts. Name a file.");
  // part-2 comes before part-10.
  std::ranges::sort(parts_, [](auto& a, auto& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
} catch (const std::filesystem::filesystem_error& cause) {
  fail(fmt::format("cannot list it: {}.", cause.code().message()));
}

std::string input_file::read_head() const {
  std::string head;
  for (std::uint64_t wanted = 1 << 16;; wanted *= 4) {
    head.resize(std::min(wanted, size_));
    copy(0, head.size(), head.data());
    const file_format format = format_of(name_, head);
    const bool has_lines = format == file_format::text || format == file_format::matrix_market;
    if (head.size() == size_ || !has_lines) return head;
    if (data_lines(head) < 16 && wanted < max_line_bytes) continue;
    const std::size_t last = head.find_last_of(head.find('\n') == std::string::npos ? '\r' : '\n');
    if (last == std::string::npos) {
      throw error(
          fmt::format("{}:1: the line is over the limit of {} MiB.", name_, max_line_bytes >> 20));
    }
    head.resize(last + 1);
    return head;
  }
}

std::uint64_t input_file::held_bytes() const { return storage_->bytes.size(); }

std::pair<std::uint64_t, std::uint64_t> input_file::own_part(std::uint64_t total) const {
  if (!on_every_rank_) return ranks_.own() == 0 ? std::pair(0UL, total) : std::pair(total, 0UL);
  const shares parts(ranks_, total);
  return {parts.first(), parts.count()};
}

void input_file::copy(std::uint64_t offset, std::size_t count, void* out) const {
  auto* bytes = static_cast<char*>(out);
  if (storage_->in_memory) {
    storage_->bytes.copy(bytes, count, offset);
    return;
  }
  while (count > 0) {
    const ssize_t got = pread(storage_->descriptor, bytes, count, static_cast<off_t>(offset));
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) fail(fmt::format("cannot read it: {}.", std::generic_category().message(errno)));
    if (got == 0 || storage_->changed()) {
      fail("it changed while it was being read. Run again once nothing writes to it.");
    }
    bytes += got;
    offset += got;
    count -= got;
  }
}

std::string input_file::all() const {
  std::string bytes(size_, 0);
  copy(0, bytes.size(), bytes.data());
  return bytes;
}

void input_file::fail(std::string_view message) const {
  throw error(fmt::format("{}: {}", name_, message));
}

}  // namespace amil::files
