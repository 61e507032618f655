find_package(Boost 1.74 CONFIG REQUIRED)

add_library(amil_boost_graph INTERFACE)
set_target_properties(amil_boost_graph PROPERTIES EXPORT_NAME boost_graph)
target_include_directories(amil_boost_graph INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(amil_boost_graph INTERFACE amil_headers $<BUILD_INTERFACE:Boost::headers>)

# For a program that loads libamil.so while it runs.
add_library(amil_plugin_host INTERFACE)
add_library(amil::plugin ALIAS amil_plugin_host)
set_target_properties(amil_plugin_host PROPERTIES EXPORT_NAME plugin)
target_link_libraries(amil_plugin_host INTERFACE amil_boost_graph ${CMAKE_DL_LIBS})

target_link_libraries(amil INTERFACE amil_boost_graph)
amil_add_product(amil)
