# find_package(amil CONFIG) gives:
#   amil::amil    the headers and libamil.so
#   amil::plugin  the headers alone, for a program that loads libamil.so while it runs

include(${CMAKE_CURRENT_LIST_DIR}/amil-targets.cmake)

# Only <amil/amil_embed.hpp> and <amil/plugin.hpp> need Boost, so a C program does without it.
if(NOT TARGET Boost::headers)
  find_package(Boost 1.74 CONFIG QUIET)
endif()
if(TARGET Boost::headers)
  set_property(TARGET amil::boost_graph APPEND PROPERTY INTERFACE_LINK_LIBRARIES Boost::headers)
endif()
