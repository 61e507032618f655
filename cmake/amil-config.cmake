# find_package(amil CONFIG) gives:
#   amil::amil    the headers and libamil.so
#   amil::plugin  the headers alone, for a program that loads libamil.so while it runs
# Components say what a project relies on: c, and boost_graph and plugin, which need Boost's headers.

include(${CMAKE_CURRENT_LIST_DIR}/amil-targets.cmake)

# Only <amil/amil_embed.hpp> and <amil/plugin.hpp> need Boost, so a C program does without it.
if(NOT TARGET Boost::headers)
  find_package(Boost 1.74 CONFIG QUIET)
endif()
if(TARGET Boost::headers)
  set_property(TARGET amil::boost_graph APPEND PROPERTY INTERFACE_LINK_LIBRARIES Boost::headers)
endif()

set(amil_c_FOUND TRUE)
if(TARGET Boost::headers)
  set(amil_boost_graph_FOUND TRUE)
  set(amil_plugin_FOUND TRUE)
endif()
foreach(amil_component IN LISTS amil_FIND_COMPONENTS)
  if(amil_FIND_REQUIRED_${amil_component} AND NOT amil_${amil_component}_FOUND)
    set(amil_FOUND FALSE)
    set(amil_NOT_FOUND_MESSAGE "The component '${amil_component}' is missing. amil has c and, \
where Boost 1.74 or later is found, boost_graph and plugin.")
  endif()
endforeach()
unset(amil_component)
