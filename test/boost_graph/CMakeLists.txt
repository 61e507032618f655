find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS graph)
find_package(TBB CONFIG REQUIRED)

amil_add_suite(boost_graph
  SOURCES answers.cpp containers.cpp dynamic_properties.cpp failures.cpp host_safety.cpp models.cpp
          property_maps.cpp recommend.cpp
  LIBRARIES amil::amil Boost::graph TBB::tbb gomp
  LABELS small)

amil_add_suite(plugin_host SOURCES plugin_host.cpp LIBRARIES amil::plugin)
target_compile_definitions(test_plugin_host PRIVATE AMIL_LIBRARY="$<TARGET_FILE:amil>")
add_dependencies(test_plugin_host amil)

set(folders $<TARGET_PROPERTY:amil_boost_graph,INTERFACE_INCLUDE_DIRECTORIES>)
add_test(NAME wrong_types_fail_with_one_sentence
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/wrong_types.sh ${CMAKE_CXX_COMPILER} "-I$<JOIN:${folders},;-I>"
  COMMAND_EXPAND_LISTS)
