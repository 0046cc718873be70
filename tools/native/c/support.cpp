// The C functions that are the same in every file. A file gets those that it uses.
#include <utility>

#include "tools/native/c/file.h"

namespace minir::native {
namespace {

// clang-format off
constexpr std::pair<std::string_view, std::string_view> kSupportFunctions[] = {

// Indices.

{"min", "static inline int64_t min(int64_t a, int64_t b) { return a < b ? a : b; }"},
{"max", "static inline int64_t max(int64_t a, int64_t b) { return a > b ? a : b; }"},
{"mod", "static inline int64_t mod(int64_t a, int64_t b) { return a % b < 0 ? a % b + b : a % b; }"},
{"floor_div", R"(static inline int64_t floor_div(int64_t a, int64_t b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0));
})"},
{"ceil_div", R"(static inline int64_t ceil_div(int64_t a, int64_t b) {
  return a / b + (a % b != 0 && (a < 0) == (b < 0));
})"},
{"trip_count", R"(// For a loop whose index might overflow on its way past the end.
static inline uint64_t trip_count(int64_t lower, int64_t upper, int64_t step) {
  return lower < upper ? ((uint64_t)upper - (uint64_t)lower - 1) / (uint64_t)step + 1 : 0;
})"},
{"trip_count_unsigned", R"(static inline uint64_t trip_count_unsigned(uint64_t lower, uint64_t upper, uint64_t step) {
  return lower < upper ? (upper - lower - 1) / step + 1 : 0;
})"},

// Integers.

{"sign_extend", R"(static inline int64_t sign_extend(uint64_t bits, int width) {
  return (int64_t)(bits << (64 - width)) >> (64 - width);
})"},
{"compare_signed", "static inline int compare_signed(int64_t a, int64_t b) { return (a > b) - (a < b); }"},
{"compare_unsigned", "static inline int compare_unsigned(uint64_t a, uint64_t b) { return (a > b) - (a < b); }"},
{"high_product", R"(// The upper 64 bits of a product, by long multiplication.
static inline uint64_t high_product(uint64_t a, uint64_t b) {
  uint64_t first = (a >> 32) * (uint32_t)b + ((uint64_t)(uint32_t)a * (uint32_t)b >> 32);
  uint64_t second = (uint32_t)a * (b >> 32) + (uint32_t)first;
  return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
})"},
{"integer_power", R"(static inline uint64_t integer_power(int64_t base, int64_t power) {
  if (power < 0 && base != 1 && base != -1) return 0;
  uint64_t result = 1;
  for (uint64_t square = (uint64_t)base; power != 0; power /= 2, square *= square)
    if (power % 2 != 0) result *= square;
  return result;
})"},

// Floats that C lacks, or rounded in a way that it lacks.

{"narrow", R"(// The bits of `x` in a smaller format. `rounded` says to which whole number a half goes.
static inline uint32_t narrow(double x, int exponent_bits, int fraction_bits,
                              double (*rounded)(double)) {
  uint32_t sign = signbit(x) ? 1u << (exponent_bits + fraction_bits) : 0;
  uint32_t infinity = ((1u << exponent_bits) - 1) << fraction_bits;
  if (!isfinite(x)) return sign | infinity | (isnan(x) ? 1u << (fraction_bits - 1) : 0);
  int least = 2 - (1 << (exponent_bits - 1));
  int exponent = x == 0 || ilogb(x) < least ? least : ilogb(x);
  double steps = fabs(rounded(ldexp(x, fraction_bits - exponent)));
  double bits = ldexp(exponent - least, fraction_bits) + steps;
  if (bits < infinity) return sign | (uint32_t)bits;
  return sign | (rounded(copysign(0.75, x)) != 0 ? infinity : infinity - 1);
})"},
{"to_f16", "static inline uint16_t to_f16(double x) { return (uint16_t)narrow(x, 5, 10, nearbyint); }"},
{"to_bf16", "static inline uint16_t to_bf16(double x) { return (uint16_t)narrow(x, 8, 7, nearbyint); }"},
{"from_f16", R"(static inline float from_f16(uint16_t bits) {
  int exponent = bits >> 10 & 31, fraction = bits & 1023;
  float size = exponent == 31  ? (fraction != 0 ? NAN : INFINITY)
               : exponent == 0 ? ldexpf((float)fraction, -24)
                               : ldexpf((float)(fraction + 1024), exponent - 25);
  return bits >> 15 ? -size : size;
})"},
{"from_bf16", "static inline float from_bf16(uint16_t bits) { return bits_to_f32((uint32_t)bits << 16); }"},
{"bits_to_f32", R"(static inline float bits_to_f32(uint32_t bits) {
  return (union { uint32_t bits; float real; }){bits}.real;
})"},
{"bits_to_f64", R"(static inline double bits_to_f64(uint64_t bits) {
  return (union { uint64_t bits; double real; }){bits}.real;
})"},
{"f32_to_bits", R"(static inline int32_t f32_to_bits(float real) {
  return (union { float real; int32_t bits; }){real}.bits;
})"},
{"f64_to_bits", R"(static inline int64_t f64_to_bits(double real) {
  return (union { double real; int64_t bits; }){real}.bits;
})"},
{"unsigned_to_odd", R"(// A double that ends in 1 if bits were lost, so that rounding it again is as rounding once.
static inline double unsigned_to_odd(uint64_t x) {
  return (double)(x >> 53 == 0 ? x : (x | ((x & 2047) + 2047)) & ~(uint64_t)2047);
})"},
{"signed_to_odd", R"(static inline double signed_to_odd(int64_t x) {
  return x < 0 ? -unsigned_to_odd(0 - (uint64_t)x) : unsigned_to_odd((uint64_t)x);
})"},
{"fma_to_odd", R"(// `a * b + c` for short floats. It ends in 1 if it is not exact, so it cannot pass for a tie.
static inline double fma_to_odd(double a, double b, double c) {
  double product = a * b, sum = product + c;
  double lost = fabs(product) > fabs(c) ? c - (sum - product) : product - (sum - c);
  bool is_even = f64_to_bits(sum) % 2 == 0;
  return isfinite(sum) && lost != 0 && is_even ? nextafter(sum, copysign(INFINITY, lost)) : sum;
})"},

// Buffers.

{"allocate", R"(static inline void *allocate(int64_t count, size_t size, size_t alignment) {
  void *memory = aligned_alloc(alignment, ((size_t)count * size / alignment + 1) * alignment);
  if (!memory) {
    fputs("out of memory\n", stderr);
    abort();
  }
  return memory;
})"},
{"allocate_zeros", R"(static inline void *allocate_zeros(int64_t count, size_t size, size_t alignment) {
  return memset(allocate(count, size, alignment), 0, (size_t)count * size);
})"},
{"heap_list", R"(// The buffers that are not yet freed, newest first. A view may point into the middle of one.
static struct {
  struct heap_entry { struct heap_entry *next; void *start; size_t bytes; } *first;
  bool is_locked;
} heap_list;)"},
{"track", R"(static inline void *track(void *start, size_t bytes) {
  struct heap_entry *entry = allocate(1, sizeof *entry, 16);
  while (__atomic_test_and_set(&heap_list.is_locked, __ATOMIC_ACQUIRE)) continue;
  *entry = (struct heap_entry){heap_list.first, start, bytes};
  heap_list.first = entry;
  __atomic_clear(&heap_list.is_locked, __ATOMIC_RELEASE);
  return start;
})"},
{"untrack", R"(// The start of the buffer that `data` points into; `data` itself if that is not listed.
static __attribute__((noinline)) void *untrack(void *data) {
  while (__atomic_test_and_set(&heap_list.is_locked, __ATOMIC_ACQUIRE)) continue;
  struct heap_entry **link = &heap_list.first;
  while (*link && (uintptr_t)data - (uintptr_t)(*link)->start > (*link)->bytes)
    link = &(*link)->next;
  struct heap_entry *entry = *link;
  if (entry) {
    *link = entry->next;
    data = entry->start;
  }
  __atomic_clear(&heap_list.is_locked, __ATOMIC_RELEASE);
  free(entry);
  return data;
})"},
{"align_up", R"(static inline void *align_up(void *memory, uintptr_t alignment) {
  return (char *)memory + (0 - (uintptr_t)memory) % alignment;
})"},
{"count_of", R"(static inline int64_t count_of(memref_any m) {
  int64_t count = 1;
  for (int64_t dim = 0; dim < m.rank; ++dim) count *= m.size[dim];
  return count;
})"},
{"address_of", R"(// Of the element that comes at `ordinal` in row-major order.
static inline void *address_of(memref_any m, int64_t ordinal, size_t size) {
  int64_t position = m.offset;
  for (int64_t dim = m.rank - 1; dim >= 0; ordinal /= m.size[dim--])
    position += ordinal % m.size[dim] * m.stride[dim];
  return (char *)m.data + position * (int64_t)size;
})"},

// What mlir-runner's support libraries give a program.

{"assertion_failed", R"(static inline _Noreturn void assertion_failed(const char *message) {
  fprintf(stderr, "assertion failed: %s\n", message);
  abort();
})"},
{"nanoseconds", R"(static inline int64_t nanoseconds(void) {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
})"},
{"unsigned_nan", "static inline double unsigned_nan(double x) { return isnan(x) ? fabs(x) : x; }"},
{"print_repeated", R"(static inline void print_repeated(char character, int64_t count) {
  while (count-- > 0) putchar(character);
})"},
{"print_list", R"(static inline void print_list(const char *name, const int64_t *numbers, int64_t count) {
  printf("%s = [", name);
  for (int64_t k = 0; k < count; ++k) printf(k > 0 ? ", %lld" : "%lld", (long long)numbers[k]);
  putchar(']');
})"},
{"print_sizes", R"(static inline void print_sizes(memref_any m) { print_list("sizes", m.size, m.rank); })"},
{"print_layout", R"(static inline void print_layout(const char *kind, memref_any m) {
  printf("%s base@ = %p rank = %lld offset = %lld ", kind, m.data, (long long)m.rank,
         (long long)m.offset);
  print_sizes(m);
  print_list(" strides", m.stride, m.rank);
})"},
{"print_elements", R"(static inline void print_elements(memref_any m, size_t size, void (*print)(void *)) {
  printf(" data = \n");
  print_repeated('[', max(m.rank, 1));
  for (int64_t ordinal = 0, count = count_of(m); ordinal < count; ++ordinal) {
    if (ordinal > 0) {
      int64_t ended = 0;  // The lists that end before this element.
      for (int64_t rest = ordinal; rest % m.size[m.rank - 1 - ended] == 0; ++ended)
        rest /= m.size[m.rank - 1 - ended];
      print_repeated(']', ended);
      fputs(ended > 0 ? ", \n" : ", ", stdout);
      print_repeated(' ', m.rank - ended);
      print_repeated('[', ended);
    }
    print(address_of(m, ordinal, size));
  }
  print_repeated(']', max(m.rank, 1));
})"},
};
// clang-format on

}  // namespace

std::string_view supportFunction(std::string_view name) {
  for (const auto& [known, text] : kSupportFunctions)
    if (known == name) return text;
  return {};
}

}  // namespace minir::native
