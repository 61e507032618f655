# The examples use only what is installed, in the oldest standards that the headers promise.
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
set(CMAKE_UNITY_BUILD OFF)
add_compile_options(-O1)  # Compiles Boost.Graph in half the time of -O3.

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS graph)

foreach(example readme graphml new_vertices similar_packages)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE amil::amil)
endforeach()
target_link_libraries(graphml PRIVATE Boost::graph)

add_executable(c_host c_host.c)
target_link_libraries(c_host PRIVATE amil::plugin)
