// `test_ops -- avx2` and `test_ops -- portable` hide the better instruction sets from Highway.
#include <hwy/targets.h>
#include <boost/test/unit_test.hpp>

#include <string_view>

namespace {

struct limit_instruction_set {
  limit_instruction_set() {
    const auto& suite = boost::unit_test::framework::master_test_suite();
    if (suite.argc < 2) return;
    hwy::DisableTargets(std::string_view(suite.argv[1]) == "avx2" ? HWY_AVX3 : HWY_AVX3 | HWY_AVX2);
  }
};

}  // namespace

BOOST_TEST_GLOBAL_FIXTURE(limit_instruction_set);
