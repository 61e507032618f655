// Loads libamil.so while the program runs, so that it need not be linked against it.
//
//   const amil::plugin plugin("/opt/amil/lib/libamil.so");
//   amil::amil_embed(graph, props, {}, plugin);
#pragma once

#include <amil/library.hpp>

// Spares the host Boost.Filesystem, unless it has already set Boost.DLL up to use that.
#if !defined(BOOST_DLL_DETAIL_CONFIG_HPP) && !defined(BOOST_DLL_USE_STD_FS)
#define BOOST_DLL_USE_STD_FS
#endif
#include <boost/dll/shared_library.hpp>

#include <filesystem>
#include <memory>

namespace amil {

// The library stays loaded while this object, a copy of it, or a model made through it lives.
class plugin : public library {
 public:
  // A name without a folder is looked for where the system keeps libraries, as by dlopen.
  explicit plugin(const std::filesystem::path& path = "libamil.so") : library(load(path)) {}

 private:
  static library load(const std::filesystem::path& path) {
    const auto file = std::make_shared<boost::dll::shared_library>(
        boost::dll::fs::path(path.native()), boost::dll::load_mode::search_system_folders);
    const auto& entry_point = file->get<decltype(amil_plugin_api)>("amil_plugin_api");
    return library(entry_point(AMIL_API_VERSION), file);
  }
};

}  // namespace amil
