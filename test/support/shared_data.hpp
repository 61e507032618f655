// Real graphs and other tools' files live beside the checkout, and are not part of it.
#pragma once

#include <boost/test/unit_test.hpp>

#include <filesystem>
#include <iostream>

namespace amil::test {

inline std::filesystem::path shared_folder() {
  return std::filesystem::path(AMIL_SOURCE_DIR).parent_path() / "shared";
}

// BOOST_AUTO_TEST_CASE(name, *needs_shared_data()) skips, and says so, when the folder is absent.
inline auto needs_shared_data() {
  return boost::unit_test::precondition([](boost::unit_test::test_unit_id id) {
    const bool present = std::filesystem::is_directory(shared_folder());
    if (!present) {
      using boost::unit_test::test_unit;
      std::cout << "SKIPPED " << boost::unit_test::framework::get<test_unit>(id).full_name()
                << ": no " << shared_folder() << '\n';
    }
    return boost::test_tools::assertion_result(present);
  });
}

}  // namespace amil::test
