cmake_minimum_required(VERSION 3.22)
set(amil_parent_uses_cpp ${CMAKE_CXX_COMPILER_LOADED})
project(amil VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Vertex embeddings for attributed graphs, on CPUs")

# A project that pulls amil in gets the library alone, unless it asks for more.
option(AMIL_BUILD_COMMAND "Build the amil command" ${PROJECT_IS_TOP_LEVEL})
option(AMIL_BUILD_TESTS "Build the tests, examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(AMIL_INSTALL "Add amil to what cmake --install installs" ${PROJECT_IS_TOP_LEVEL})
option(AMIL_WARNINGS_AS_ERRORS "Fail on a compiler warning" OFF)
set(AMIL_SANITIZERS "" CACHE STRING "A value for -fsanitize, such as address,undefined")

include(cmake/compiler.cmake)
include(cmake/products.cmake)

# Adds the folders that have something to build.
function(amil_add_folders)
  foreach(folder IN LISTS ARGN)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    endif()
  endforeach()
endfunction()

amil_add_folders(ops plugin adapters/boost_graph)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT amil_parent_uses_cpp)
  # CMake refuses to ask for C++17 in a folder that knows only C.
  set_property(TARGET amil_headers PROPERTY INTERFACE_COMPILE_FEATURES)
endif()
if(AMIL_BUILD_COMMAND)
  amil_add_folders(adapters/files adapters/report adapters/cli adapters/mpi)
endif()
if(AMIL_BUILD_TESTS)
  enable_testing()
  amil_add_folders(test examples)
endif()
if(AMIL_INSTALL)
  include(cmake/package.cmake)
endif()
