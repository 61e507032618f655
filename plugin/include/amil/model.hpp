// A trained model: attribute preparation, weights, options and optimiser state.
#pragma once

#include <amil/library.hpp>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace amil {

// Immutable, so copies are cheap and may be used from several threads.
class model {
 public:
  // Takes over `handle`.
  model(amil::library library, amil_model* handle)
      : library_(std::move(library)), handle_(library_.own(handle, &amil_api::model_destroy)) {}

  static model copy_of(const amil_model* original, const amil::library& library) {
    amil_model* copy = nullptr;
    library.call(&amil_api::model_copy, original, &copy);
    return {library, copy};
  }

  static model from_bytes(std::string_view bytes,
                          const amil::library& library = amil::library::linked()) {
    amil_model* loaded = nullptr;
    library.call(&amil_api::model_load, bytes.data(), bytes.size(), &loaded);
    return {library, loaded};
  }

  static model load(const std::filesystem::path& path,
                    const amil::library& library = amil::library::linked()) {
    // In steps, since a pipe does not tell its size.
    constexpr std::streamsize step = 1 << 20;
    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    while (file) {
      const std::size_t held = bytes.size();
      bytes.resize(held + step);
      bytes.resize(held + static_cast<std::size_t>(file.read(&bytes[held], step).gcount()));
    }
    if (!file.eof()) throw file_error("cannot read the model", path);
    try {
      return from_bytes(bytes, library);
    } catch (const error& cause) {
      throw error(cause.status(), path.string() + ": " + cause.what());
    }
  }

  // Hands the file's bytes to `write(std::string_view)`, piece by piece.
  template <class Write>
  void write_to(Write write) const {
    struct sink {
      Write& write;
      exception_relay relay;
    } context{write, {}};
    const auto forward = [](void* opaque, const void* bytes, std::size_t count) {
      auto& to = *static_cast<sink*>(opaque);
      return to.relay.guard([&] { to.write({static_cast<const char*>(bytes), count}); });
    };
    context.relay.around([&] { library_.call(&amil_api::model_save, get(), +forward, &context); });
  }

  std::string to_bytes() const {
    std::string bytes;
    write_to([&](std::string_view piece) { bytes += piece; });
    return bytes;
  }

  // Replaces `path` only once the whole file is on the disk.
  void save(const std::filesystem::path& path) const {
    amil_error cause{};
    const auto status = library_.entry(&amil_api::model_save_file)(get(), path.c_str(), &cause);
    if (status == AMIL_WRITE_FAILED) throw file_error(cause.message, path);
    if (status != AMIL_OK) throw error(status, cause.message);
  }

  amil_model_summary summary() const {
    auto summary = sized<amil_model_summary>();
    library_.call(&amil_api::model_summary, get(), &summary);
    return summary;
  }

  std::string option(const std::string& name) const {
    const char* value = library_->options_get(library_->model_options(get()), name.c_str());
    if (value == nullptr) throw error(AMIL_INVALID_OPTION, "There is no option '" + name + "'.");
    return value;
  }

  std::string metadata() const { return library_->model_metadata(get()); }

  model with_metadata(const std::string& text) const {
    model copy = copy_of(get(), library_);
    library_.call(&amil_api::model_set_metadata, copy.handle_.get(), text.c_str());
    return copy;
  }

  const amil_model* get() const noexcept { return handle_.get(); }
  const amil::library& library() const noexcept { return library_; }

 private:
  static std::filesystem::filesystem_error file_error(const char* what,
                                                      const std::filesystem::path& path) {
    return {what, path, std::error_code(errno, std::generic_category())};
  }

  amil::library library_;
  std::shared_ptr<amil_model> handle_;
};

}  // namespace amil
