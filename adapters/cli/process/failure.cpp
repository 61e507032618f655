#include "adapters/cli/process/failure.hpp"

#include "adapters/files/attribute_rows.hpp"
#include "adapters/files/error.hpp"
#include "plugin/storage/whole_file.hpp"

#include <amil/library.hpp>

#include <filesystem>
#include <new>

namespace amil::cli {
namespace {

exit_code code_for(amil_status status) {
  switch (status) {
    case AMIL_INVALID_OPTION:
      return exit_code::usage;
    case AMIL_INVALID_INPUT:
    case AMIL_INVALID_MODEL:
      return exit_code::input;
    case AMIL_WRONG_CHECKPOINT:
      return exit_code::checkpoint;
    case AMIL_OUT_OF_MEMORY:
      return exit_code::memory;
    case AMIL_WRITE_FAILED:
      return exit_code::output;
    case AMIL_DIVERGED:
      return exit_code::diverged;
    default:
      return exit_code::internal;
  }
}

}  // namespace

failure diagnose(const std::exception_ptr& thrown) {
  try {
    std::rethrow_exception(thrown);
  } catch (const failure& cause) {
    return cause;
  } catch (const amil::error& cause) {
    if (const auto reading = files::take_stream_failure()) return diagnose(reading);
    return {code_for(cause.status()), cause.what()};
  } catch (const files::error& cause) {
    const bool writing = cause.where() == files::error::side::output;
    return {writing ? exit_code::output : exit_code::input, cause.what()};
  } catch (const storage::write_error& cause) {
    return {exit_code::output, cause.what()};
  } catch (const std::filesystem::filesystem_error& cause) {
    return {exit_code::input, cause.path1().string() + ": " + cause.code().message() + "."};
  } catch (const std::invalid_argument& cause) {
    return {exit_code::input, cause.what()};
  } catch (const std::bad_alloc&) {
    return {exit_code::memory, "out of memory. Give the job more, or spread it with amil-mpi."};
  } catch (const std::exception& cause) {
    return {exit_code::internal, cause.what()};
  }
}

}  // namespace amil::cli
