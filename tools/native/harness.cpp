#include "tools/native/harness.h"

#include <string>

#include "ir/dialects/memref.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"
#include "tools/native/c/body.h"
#include "tools/native/c/types.h"
#include "tools/native/lower.h"

namespace minir::native {
namespace {

constexpr std::string_view kDeclarations = R"(
_Noreturn void minir_stop(long long number);
void minir_free(void *data);
)";

constexpr std::string_view kRuntime = R"(
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static struct minir_buffer {
  char *data;
  size_t bytes, room;  // The room is whole pages; a global has none.
  volatile sig_atomic_t fate;
} *minir_buffers;
static int64_t minir_num_buffers, minir_elapsed;
static char *minir_unread;
static FILE *minir_outcome;  // Null in a timed call.

static void minir_take(void *to, size_t bytes) {
  memcpy(to, minir_unread, bytes);
  minir_unread += bytes;
}
static int64_t minir_take_word(void) {
  int64_t word;
  minir_take(&word, sizeof word);
  return word;
}
static void minir_give(const void *from, size_t bytes) {
  if (minir_outcome) fwrite(from, 1, bytes, minir_outcome);
}
static void minir_give_word(int64_t word) { minir_give(&word, sizeof word); }

memref_any minir_take_memref(void) {
  memref_any m = {0};
  m.data = minir_buffers[minir_take_word()].data;
  m.offset = minir_take_word();
  m.rank = minir_take_word();
  minir_take(m.size, (size_t)m.rank * sizeof *m.size);
  minir_take(m.stride, (size_t)m.rank * sizeof *m.stride);
  return m;
}
void minir_give_memref(memref_any m, size_t size) {
  minir_give_word(m.rank);
  minir_give(m.size, (size_t)m.rank * sizeof *m.size);
  for (int64_t k = 0, count = count_of(m); minir_outcome && k < count; ++k)
    minir_give(address_of(m, k, size), size);
}

void minir_stop(long long number) {
  int64_t word = number;
  fflush(stdout);
  _exit(write(3, &word, sizeof word) < 0);
}

// An argument is needed again after the call, so it is only marked. A view may point into it.
void minir_free(void *data) {
  for (struct minir_buffer *b = minir_buffers; b < minir_buffers + minir_num_buffers; ++b) {
    if ((uintptr_t)data - (uintptr_t)b->data > b->bytes) continue;
    b->fate |= 2;
    return;
  }
  free(data);
}

// The arguments start read-only, so that the first store to each is seen even if it changes nothing.
static void minir_on_fault(int number, siginfo_t *info, void *context) {
  (void)context;
  for (struct minir_buffer *b = minir_buffers; b < minir_buffers + minir_num_buffers; ++b) {
    if ((uintptr_t)info->si_addr - (uintptr_t)b->data >= b->room) continue;
    b->fate |= 1;
    if (mprotect(b->data, b->room, PROT_READ | PROT_WRITE) == 0) return;
  }
  signal(number, SIG_DFL);
}

static void minir_take_buffers(void *const *globals) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  minir_num_buffers = minir_take_word();
  if (!minir_buffers) minir_buffers = calloc((size_t)minir_num_buffers + 1, sizeof *minir_buffers);
  for (struct minir_buffer *b = minir_buffers; b < minir_buffers + minir_num_buffers; ++b) {
    b->bytes = (size_t)minir_take_word();
    if (*globals) {
      b->data = *globals++;
      b->fate = 1;
    } else if (!b->data) {
      b->room = (b->bytes / page + 1) * page;
      b->data = allocate(1, b->room - 1, page);
    }
    minir_take(b->data, b->bytes);
    if (b->room > 0 && minir_outcome) mprotect(b->data, b->room, PROT_READ);
  }
}

static void minir_give_buffers(void) {
  for (struct minir_buffer *b = minir_buffers; b < minir_buffers + minir_num_buffers; ++b) {
    minir_give_word(b->fate);
    if (b->fate == 1) minir_give(b->data, b->bytes);
    if (b->room > 0) mprotect(b->data, b->room, PROT_READ | PROT_WRITE);
  }
}

static int64_t minir_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static char *minir_read_input(void) {
  char *input = NULL;
  for (size_t size = 0, room = 1 << 16;; room *= 2) {
    if (!(input = realloc(input, room))) abort();
    size += fread(input + size, 1, room - size, stdin);
    if (size < room) return input;
  }
}

// The first call gives the outcome and warms up. Then there are at least three on fresh arguments,
// and more for as long as that takes little time.
static int minir_main(void (*entry)(void), void *const *globals, bool is_timed) {
  struct rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  if (stack.rlim_cur < 100 << 20) stack.rlim_cur = stack.rlim_max < 100 << 20 ? stack.rlim_max : 100 << 20;
  setrlimit(RLIMIT_STACK, &stack);
  struct sigaction on_fault = {.sa_sigaction = minir_on_fault, .sa_flags = SA_SIGINFO};
  sigaction(SIGSEGV, &on_fault, NULL);
  sigaction(SIGBUS, &on_fault, NULL);
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);

  char *input = minir_unread = minir_read_input();
  FILE *outcome = minir_outcome = fdopen(3, "wb");
  minir_take_buffers(globals);
  entry();
  minir_give_buffers();
  minir_outcome = NULL;
  if (is_timed && (!freopen("/dev/null", "w", stdout) || !freopen("/dev/null", "w", stderr))) abort();
  int64_t start = minir_now();
  for (int calls = 0; is_timed && calls < 2000; ++calls) {
    if (calls >= 3 && minir_now() - start > (calls < 9 ? 2000000000 : 200000000)) break;
    minir_unread = input;
    minir_take_buffers(globals);
    entry();
    fwrite(&minir_elapsed, sizeof minir_elapsed, 1, outcome);
  }
  fflush(NULL);
  _exit(0);
}
)";

void requirePassable(File& file, Type type) {
  declaration(file, type);
  if (type.is<MemRefType>() && type.elementTypeOrSelf().is<MemRefType>())
    fail(file.loc, "`{}` cannot be passed to or from compiled code", type);
}

Expr takeArgument(Body& body, Type type) {
  auto memref = type.as<MemRefType>();
  if (!memref) {
    Expr value = body.variable(type, "argument");
    body.line(fmt::format("minir_take(&{0}, sizeof {0});", value));
    return value;
  }
  auto anyType = MemRefType::getUnranked(memref.elementType());
  Typed any = {body.variable(anyType, "given", Expr("minir_take_memref()")), anyType};
  if (!memref.hasRank()) return any.expr;
  bool isPointer = formOf(memref) == MemRefForm::Pointer;
  return body.variable(type, "argument",
                       isPointer ? dataOf(body.file, any)
                                 : packMemRef(body.file, memref, partsOf(body.file, any, memref)));
}

std::string callEntry(Program& program, Operation& function) {
  File& file = program.file;
  file.loc = function.loc();
  FunctionType type = function.as<FunctionLike>()->functionType(function);
  for (Type passed : type.typeParts()) requirePassable(file, passed);
  Body body(file);
  std::vector<Expr> arguments =
      mapToVector(type.inputs(), [&](Type input) { return takeArgument(body, input); });
  // The compiler cannot see through this pointer, so no work moves across the clock.
  body.line(fmt::format("__typeof__({0}) *volatile minir_callee = {0};", program.nameOf(function)));
  body.line("int64_t minir_start = minir_now();");
  Expr call = program.callOf(function, "minir_callee", arguments), all("minir_results");
  body.line(type.results().empty()
                ? call.text + ';'
                : fmt::format("{} = {};", program.resultDeclaration(function, all.text), call));
  body.line("minir_elapsed = minir_now() - minir_start;");
  body.line("minir_give_word(-1);");
  for (size_t index = 0; Type result : type.results()) {
    Expr value = type.results().size() == 1 ? all : member(all, fmt::format("r{}", index++));
    if (result.is<MemRefType>())
      body.statement(callOf(
          "minir_give_memref",
          {toUnranked(file, {value, result}), sizeOfElement(file, result.elementTypeOrSelf())}));
    else
      body.line(fmt::format("minir_give(&{0}, sizeof {0});", value));
  }
  return body.text();
}

}  // namespace

Harness writeHarness(Operation& module, Span<Operation*> entries, WriteOptions options) {
  LoweredModule lowered(module);
  Harness harness;
  options.isHarnessed = true;
  harness.source = writeProgram(lowered.module(), options, [&](Program& program) {
    declaration(program.file, MemRefType::getUnranked(module.context().boolType()));
    for (std::string_view function : {"allocate", "count_of", "address_of"})
      program.file.use(function);
    std::string callers, table, globals;
    for (size_t index = 0; index < entries.size(); ++index) {
      std::string body;
      try {
        body = callEntry(program, lowered.copyOf(*entries[index]));
      } catch (const Error& error) {
        body = fmt::format("  {};\n", program.stopWith(error.diagnostic()));
      }
      callers += fmt::format("\nstatic void minir_entry_{}(void) {{\n{}}}\n", index, body);
      table += fmt::format("minir_entry_{}, ", index);
    }
    program.writePending();
    harness.globals.clear();
    for (GlobalOp global : collect<GlobalOp>(module)) {
      Operation& copy = lowered.copyOf(*global);
      if (!program.has(copy) || (global.isConstant() && global.initialValue())) continue;
      harness.globals.push_back(global.op);
      globals += program.nameOf(copy) + ", ";
    }
    return fmt::format(
        "{}{}{}{}\nint main(int count, char **words) {{\n"
        "  static void (*const entries[])(void) = {{{}}};\n  static void *const globals[] = "
        "{{{}NULL}};\n"
        "  return count != 3 || minir_main(entries[atoi(words[1])], globals, "
        "atoi(words[2]));\n}}\n",
        kDeclarations, program.text(), kRuntime, callers, table, globals);
  });
  return harness;
}

}  // namespace minir::native
