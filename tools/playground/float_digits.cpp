// In the place of libc++'s `to_chars` for a double with a precision, whose tables would be a tenth
// of the download. minir asks only for the scientific format. The linker makes the exchange.
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace minir {

std::to_chars_result writeScientific(
    char* first, char* last, double number, std::chars_format,
    int places) asm("__wrap__ZNSt3__28to_charsEPcS0_dNS_12chars_formatEi");

std::to_chars_result writeScientific(char* first, char* last, double number,
                                     std::chars_format format, int places) {
  if (format != std::chars_format::scientific) std::abort();
  int length = std::snprintf(first, last - first, "%.*e", places, number);
  if (length >= last - first) return {last, std::errc::value_too_large};
  return {first + length, std::errc()};
}

}  // namespace minir
