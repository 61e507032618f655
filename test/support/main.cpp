#define BOOST_TEST_MODULE amil
#include <boost/test/unit_test.hpp>
