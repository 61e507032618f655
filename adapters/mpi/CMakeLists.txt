option(AMIL_WITH_MPI "Build amil-mpi, if there is an MPI" ON)

set(MPI_CXX_SKIP_MPICXX ON)
if(AMIL_WITH_MPI)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(NOT AMIL_WITH_MPI OR NOT MPI_CXX_FOUND)
  message(STATUS "Without MPI: amil-mpi is not built")
  return()
endif()

add_library(amil_mpi_headers INTERFACE)
target_include_directories(amil_mpi_headers INTERFACE include)
target_link_libraries(amil_mpi_headers INTERFACE amil::amil MPI::MPI_CXX)

add_executable(amil_mpi_command joint_ending.cpp main.cpp neighbours.cpp)
set_target_properties(amil_mpi_command PROPERTIES OUTPUT_NAME amil-mpi)
target_link_libraries(amil_mpi_command PRIVATE amil_cli amil_mpi_headers)
amil_install_program(amil_mpi_command)
