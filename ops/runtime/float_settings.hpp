// The floating-point environment: rounding, traps, flags and the treatment of denormals.
#pragma once

#include <cfenv>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace amil::ops {

inline std::fenv_t current_float_settings() {
  std::fenv_t settings;
  std::fegetenv(&settings);
  return settings;
}

// Puts `settings` in force on this thread, until the end of the scope.
class float_settings_scope {
 public:
  explicit float_settings_scope(const std::fenv_t& settings) { std::fesetenv(&settings); }
  ~float_settings_scope() { std::fesetenv(&previous_); }
  float_settings_scope(const float_settings_scope&) = delete;
  float_settings_scope& operator=(const float_settings_scope&) = delete;

 private:
  std::fenv_t previous_ = current_float_settings();
};

// The defaults, whatever the host chose. Saturated sigmoids make denormals, which are slow on x86.
inline std::fenv_t kernel_float_settings() {
  const float_settings_scope restore(current_float_settings());
  std::fesetenv(FE_DFL_ENV);
#ifdef __x86_64__
  constexpr unsigned denormals_are_zero = 0x0040;
  _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | denormals_are_zero);
#endif
  return current_float_settings();
}

}  // namespace amil::ops
