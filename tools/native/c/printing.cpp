// `vector.print`, and the functions of mlir-runner's support libraries, which a file defines for
// itself so that it needs nothing else. They print what they do in the interpreter.
#include "analysis/execution/models/vector.h"
#include "ir/dialects/vector.h"
#include "ir/interfaces/function_like.h"
#include "tools/native/c/function.h"
#include "tools/native/c/numbers.h"

namespace minir::native {
namespace {

class PrintWriter {
 public:
  PrintWriter(Body& body, const WriteOptions& options)
      : body_(body), file_(body.file), options_(options) {}

  void text(std::string_view bytes) {
    if (bytes.empty()) return;
    if (bytes.find('\0') == std::string_view::npos)
      return body_.statement(file_.call("fputs", {stringLiteral(bytes), Expr("stdout")}));
    body_.statement(file_.call("fwrite", {stringLiteral(bytes), 1, bytes.size(), Expr("stdout")}));
  }

  /// As in the runner, an index and an `i1` have no sign.
  void number(const Typed& number) {
    Type type = number.type;
    if (type.isFloat()) {
      Expr real = asReal(file_, number);
      return formatted("%g", options_.isCompared ? file_.call("unsigned_nan", {real}) : real);
    }
    if (type.isIndex() || isBool(type) ||
        type.as<IntegerType>().signedness() == Signedness::Unsigned)
      return formatted("%llu", castTo("unsigned long long", asUnsigned(number)));
    formatted("%lld", castTo("long long", number.expr));
  }

  /// A number, or a vector between these brackets.
  void value(const Typed& value, std::string_view open, std::string_view close) {
    auto vector = value.type.as<VectorType>();
    if (!vector) return number(value);
    lanes(value, vector.rank() == 0 ? std::vector<int64_t>{1} : toVector(vector.shape()), 0, open,
          close);
  }

  void memref(const Typed& memref, bool withElements) {
    Expr any = body_.variable(MemRefType::getUnranked(memref.type.elementTypeOrSelf()), "printed",
                              toUnranked(file_, memref));
    Expr kind =
        stringLiteral(memref.type.as<ShapedType>().hasRank() ? "Memref" : "Unranked Memref");
    body_.statement(options_.isCompared ? file_.call("print_sizes", {any})
                                        : file_.call("print_layout", {kind, any}));
    Type element = memref.type.elementTypeOrSelf();
    if (withElements)
      body_.statement(file_.call(
          "print_elements", {any, sizeOfElement(file_, element), Expr(elementPrinter(element))}));
    text("\n");
  }

 private:
  void formatted(std::string_view format, const Expr& argument) {
    body_.statement(file_.call("printf", {stringLiteral(format), argument}));
  }

  void lanes(const Typed& vector, Span<int64_t> shape, const Expr& outer, std::string_view open,
             std::string_view close) {
    if (shape.empty()) return number(laneOf(vector, outer));
    text(open);
    body_.loops({shape[0]}, [&](Span<Expr> at) {
      if (shape[0] > 1) body_.line(fmt::format("if ({} > 0) fputs(\", \", stdout);", at[0]));
      lanes(vector, shape.dropFront(), outer * shape[0] + at[0], open, close);
    });
    text(close);
  }

  std::string elementPrinter(Type element) {
    // Types that C holds alike may print differently.
    Type scalar = element.elementTypeOrSelf();
    std::string name =
        fmt::format("print_{}{}", typeWord(file_, element),
                    scalar.isFloat() || scalar.isSignlessInteger() ? "" : '_' + scalar.str());
    return file_.define(name, [&] {
      Body body(file_);
      Expr at(body.newName("at"));
      Typed held = {prefix("*", castTo(elementDeclaration(file_, element, "*"), at)), element};
      if (element.isSignlessInteger(8))  // The runner prints an `i8` as a character.
        body.statement(file_.call("putchar", {held.expr}));
      else
        PrintWriter(body, options_).value(held, "(", ")");
      return fmt::format("static inline void {}(void *{}) {{\n{}}}", name, at, body.text());
    });
  }

  Body& body_;
  File& file_;
  const WriteOptions& options_;
};

void writeRuntimeCall(Operation& call, std::string_view name, Function& function) {
  File& file = function.file;
  const WriteOptions& options = function.program.options;
  PrintWriter print(function, options);
  if (call.numResults() > 0) {
    // In a comparison the clock stands still.
    Expr now = options.isCompared ? 0 : file.call("nanoseconds", {});
    return function.define(
        call.result(), name == "rtclock" ? infix(castTo("double", now), "/", Expr("1e9")) : now);
  }
  if (call.numOperands() == 0)
    return print.text(name == "printOpen"    ? "( "
                      : name == "printClose" ? " )"
                      : name == "printComma" ? ", "
                                             : "\n");
  Typed argument = function.typed(call.operand(0));
  if (name.starts_with("printMemref"))
    return print.memref(argument, !name.starts_with("printMemrefShape"));
  if (name == "printFlops") {
    if (!options.isCompared)
      function.statement(file.call("fprintf", {Expr("stderr"), stringLiteral("%f GFLOPS\n"),
                                               infix(argument.expr, "/", Expr("1e9"))}));
    return;
  }
  if (!argument.type.isFloat())
    argument.type = name == "printU64" ? call.context().indexType() : call.context().i64Type();
  print.number(argument);
}

}  // namespace

bool writePrintingOp(Operation& op, Function& function) {
  if (auto print = op.as<VectorPrintOp>()) {
    PrintWriter writer(function, function.program.options);
    if (print.source()) writer.value(function.typed(print.source()), "( ", " )");
    writer.text(print.text());
    return true;
  }
  Operation* callee =
      op.is<CallLike>() ? function.program.lookup(op, op.as<CallLike>()->callee(op)) : nullptr;
  if (!callee || !callee->is<FunctionLike>() || !callee->region().empty()) return false;
  std::string_view name = symbolName(*callee).value();
  if (!execution::runtimeAction(op, name)) return false;
  writeRuntimeCall(op, name, function);
  return true;
}

}  // namespace minir::native
