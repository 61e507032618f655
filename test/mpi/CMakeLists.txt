option(AMIL_WITH_PARALLEL_BGL "Test amil_embed on Parallel BGL, if Boost has it" ON)

if(NOT TARGET amil_mpi_command)
  return()
endif()
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)

# Shared memory and loopback only, with more ranks than cores, also as root in a container.
set(on_this_machine
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_pml=ob1
  OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_rmaps_base_oversubscribe=1
  PRTE_MCA_if_include=lo
  PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe HYDRA_IFACE=lo UCX_TLS=self,sm)

amil_add_suite(mpi SOURCES command_test.cpp failure_test.cpp LIBRARIES amil_command_driver)
target_compile_definitions(test_mpi PRIVATE
  AMIL_MPI_COMMAND="$<TARGET_FILE:amil_mpi_command>" AMIL_MPIEXEC="${MPIEXEC_EXECUTABLE}")
add_dependencies(test_mpi amil_mpi_command)
set_tests_properties(mpi PROPERTIES ENVIRONMENT "${on_this_machine}")

# The tests that are themselves ranks.
add_executable(test_ranks communicator_test.cpp)
target_compile_options(test_ranks PRIVATE -O0)
target_link_libraries(test_ranks PRIVATE amil_test_support amil_mpi_headers)
set_target_properties(test_ranks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
foreach(ranks 2 3)
  add_test(NAME mpi_${ranks}_ranks COMMAND ${MPIEXEC_EXECUTABLE} -n ${ranks} $<TARGET_FILE:test_ranks>)
  set_tests_properties(mpi_${ranks}_ranks PROPERTIES ENVIRONMENT "${on_this_machine}" TIMEOUT 300)
endforeach()

add_executable(late_destructor late_destructor.cpp)
target_compile_options(late_destructor PRIVATE -O0)
target_link_libraries(late_destructor PRIVATE amil_mpi_headers)
set_target_properties(late_destructor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
add_test(NAME mpi_late_destructor COMMAND ${MPIEXEC_EXECUTABLE} -n 1 $<TARGET_FILE:late_destructor>)
set_tests_properties(mpi_late_destructor PROPERTIES ENVIRONMENT "${on_this_machine}" TIMEOUT 300)

# Boost's library is built for the system's own MPI: turn the option off to test another.
if(AMIL_WITH_PARALLEL_BGL)
  find_package(Boost 1.74 CONFIG QUIET OPTIONAL_COMPONENTS graph_parallel mpi serialization)
endif()
if(TARGET Boost::graph_parallel AND TARGET Boost::mpi)
  target_sources(test_ranks PRIVATE parallel_bgl_test.cpp)
  target_compile_definitions(test_ranks PRIVATE BOOST_BIND_GLOBAL_PLACEHOLDERS)  # As Boost 1.74 asks.
  target_link_libraries(test_ranks PRIVATE
    amil_boost_graph Boost::graph_parallel Boost::mpi Boost::serialization)
else()
  message(STATUS "Without Parallel BGL: amil_embed_distributed.hpp is not tested")
endif()
