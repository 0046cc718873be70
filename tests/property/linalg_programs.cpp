#include "tests/property/linalg_programs.h"

#include <algorithm>
#include <string>
#include <vector>

#include "ir/diagnostic.h"
#include "tests/support/random.h"

namespace minir {
namespace {

class LinalgProgramWriter : ProgramWriter {
 public:
  explicit LinalgProgramWriter(uint64_t seed) : random_(seed) {}

  RandomProgram write() {
    int rows = random_.between(isDynamic_ && random_.chance(20) ? 0 : 2, 6);
    int columns = random_.between(isDynamic_ && random_.chance(20) ? 0 : 2, 6);
    std::string returned = writeKernel({"%a", rows, columns});
    writeMain({"%a", rows, columns}, returned);
    return {.text = text(), .buffers = results_};
  }

 private:
  struct Matrix {
    std::string name;
    int rows = 0, columns = 0;
  };

  std::string extent(int size) const { return isDynamic_ ? "?" : std::to_string(size); }
  std::string typeOf(const Matrix& matrix) const {
    return fmt::format("tensor<{}x{}x{}>", extent(matrix.rows), extent(matrix.columns), element_);
  }
  std::string typed(const Matrix& matrix) const { return matrix.name + " : " + typeOf(matrix); }
  std::string arith(std::string_view name) const {
    return fmt::format("arith.{}{}", name, isFloat_ ? 'f' : 'i');
  }
  std::string number(int index) { return value("arith.constant {} : index", index); }
  std::string fromIndex(const std::string& index) {
    std::string integer = value("arith.index_cast {} : index to i32", index);
    return isFloat_ ? value("arith.sitofp {} : i32 to f32", integer) : integer;
  }

  /// As exporters do, it may ask a tensor for the size.
  std::string sizeValue(int size) {
    for (const Matrix& matrix : matrices_)
      if (matrix.rows == size && random_.chance(40))
        return value("tensor.dim {}, %c0 : {}", matrix.name, typeOf(matrix));
    return number(size);
  }

  Matrix empty(int rows, int columns) {
    for (const Matrix& shared : empties_)
      if (shared.rows == rows && shared.columns == columns && random_.chance(50)) return shared;
    Matrix matrix{"", rows, columns};
    std::string sizes = isDynamic_ ? sizeValue(rows) : "";
    if (isDynamic_) sizes += ", " + sizeValue(columns);
    matrix.name = value("tensor.empty({}) : {}", sizes, typeOf(matrix));
    return empties_.emplace_back(matrix);
  }

  /// Mostly a recent one, so that chains form.
  Matrix any() { return random_.chance(65) ? matrices_.back() : random_.pick(matrices_); }
  Matrix shaped(int rows, int columns) {
    std::vector<Matrix> fitting = matrices_;
    std::erase_if(fitting, [&](const Matrix& m) { return m.rows != rows || m.columns != columns; });
    if (!fitting.empty() && random_.chance(70)) return random_.pick(fitting);
    return random_.chance(50) ? fill(rows, columns) : counting(rows, columns);
  }
  /// For an op that overwrites it.
  Matrix destination(int rows, int columns) {
    return random_.chance(75) ? empty(rows, columns) : shaped(rows, columns);
  }

  /// `op` is all that comes before the output.
  Matrix apply(const std::string& op, const Matrix& output, std::string after = "") {
    if (after.empty()) after = "-> " + typeOf(output);
    results_.push_back(value("{} outs({}) {}", op, typed(output), after));
    return {results_.back(), output.rows, output.columns};
  }
  static std::string ins(const std::string& operand) { return "ins(" + operand + ")"; }
  std::string ins(const Matrix& a, const Matrix& b) const {
    return fmt::format("ins({}, {} : {}, {})", a.name, b.name, typeOf(a), typeOf(b));
  }

  /// The body computes `3 * old + product of the inputs + the last index`, so order matters in it.
  Matrix generic(const std::string& maps, int numLoops, const std::vector<Matrix>& inputs,
                 const Matrix& output, bool readsOutput) {
    std::string name = results_.emplace_back(fresh("v"));
    std::string operands = inputs.empty()       ? ""
                           : inputs.size() == 1 ? ins(typed(inputs[0]))
                                                : ins(inputs[0], inputs[1]);
    std::vector<std::string> iterators(numLoops, "\"reduction\"");
    iterators[0] = iterators[1] = "\"parallel\"";
    line("{} = linalg.generic {{indexing_maps = [{}], iterator_types = [{}]}} {} outs({}) {{", name,
         maps, joined(iterators), operands, typed(output));
    std::vector<std::string> elements, arguments;
    for (size_t index = 0; index <= inputs.size(); ++index)
      arguments.push_back(elements.emplace_back(fresh("e")) + ": " + element_);
    line("^bb0({}):", joined(arguments));
    std::string sum = fromIndex(value("linalg.index {} : index", random_.between(0, numLoops - 1)));
    for (size_t index = 0; index < inputs.size(); ++index)
      sum = value("{} {}, {} : {}", arith(index == 0 ? "add" : "sub"), sum, elements[index],
                  element_);
    if (readsOutput) {
      std::string scaled = value("{} {}, %three : {}", arith("mul"), elements.back(), element_);
      sum = value("{} {}, {} : {}", arith("add"), scaled, sum, element_);
    }
    line("linalg.yield {} : {}", sum, element_);
    line("}} -> {}", typeOf(output));
    return {name, output.rows, output.columns};
  }

  Matrix fill(int rows, int columns) {
    for (const Matrix& shared : fills_)
      if (shared.rows == rows && shared.columns == columns) return shared;
    return fills_.emplace_back(
        apply("linalg.fill ins(%three : " + element_ + ")", empty(rows, columns)));
  }
  Matrix counting(int rows, int columns) {
    return generic("affine_map<(i, j) -> (i, j)>", 2, {}, empty(rows, columns), false);
  }

  Matrix elementwise(const Matrix& a) {
    Matrix b = shaped(a.rows, a.columns);
    if (random_.chance(20))
      return {value("{} {}, {}", arith("sub"), a.name, typed(b)), a.rows, a.columns};
    std::string op = random_.pick({"linalg.add ", "linalg.sub ", "linalg.max "}) + ins(a, b);
    return apply(op, destination(a.rows, a.columns));
  }

  Matrix mapped(const Matrix& a) {
    const char* input = random_.pick({"(i, j)", "(j, i)"});
    const char* output = random_.pick({"(i, j)", "(j, i)"});
    bool readsOutput = random_.chance(40), turns = std::string_view(input) != output;
    int rows = turns ? a.columns : a.rows, columns = turns ? a.rows : a.columns;
    return generic(fmt::format("affine_map<(i, j) -> {}>, affine_map<(i, j) -> {}>", input, output),
                   2, {a}, readsOutput ? shaped(rows, columns) : destination(rows, columns),
                   readsOutput);
  }

  Matrix product(const Matrix& a) {
    Matrix b = shaped(a.columns, random_.between(1, 5));
    return apply("linalg.matmul " + ins(a, b), shaped(a.rows, b.columns));
  }

  /// Sums each row, and repeats the sum along the row.
  Matrix rowSums(const Matrix& a) {
    std::string type = fmt::format("tensor<{}x{}>", extent(a.rows), element_);
    std::string storage = value("tensor.empty({}) : {}", isDynamic_ ? sizeValue(a.rows) : "", type);
    std::string start =
        value("linalg.fill ins(%three : {}) outs({} : {}) -> {}", element_, storage, type, type);
    results_.push_back(value("linalg.reduce {{ {} }} ins({}) outs({} : {}) dimensions = [1]",
                             arith("add"), typed(a), start, type));
    std::string op = "linalg.broadcast " + ins(results_.back() + " : " + type);
    return apply(op, destination(a.rows, a.columns), "dimensions = [1]");
  }

  Matrix convolution(const Matrix& a) {
    if (a.rows < 3 || a.columns < 2) return elementwise(a);
    if (random_.chance(50)) {
      Matrix filter = shaped(2, 2);
      return apply("linalg.conv_2d " + ins(a, filter), shaped(a.rows - 1, a.columns - 1));
    }
    Matrix filter = shaped(isDynamic_ && random_.chance(15) ? 0 : 2, 2);
    return generic(
        "affine_map<(i, j, k, l) -> (2 * i + k + 1, j + l)>, "
        "affine_map<(i, j, k, l) -> (k, l)>, affine_map<(i, j, k, l) -> (i, j)>",
        4, {a, filter}, shaped((a.rows - 1) / 2, a.columns - 1), true);
  }

  Matrix joinedRows(const Matrix& a) {
    if (a.rows > 6) return mapped(a);
    Matrix b = shaped(random_.between(1, 3), a.columns);
    Matrix both{"", a.rows + b.rows, a.columns};
    both.name = value("tensor.concat dim(0) {}, {} : ({}, {}) -> {}", a.name, b.name, typeOf(a),
                      typeOf(b), typeOf(both));
    return both;
  }

  Matrix anyOp() {
    Matrix a = any();
    switch (random_.between(0, 9)) {
      case 0: return product(a);
      case 1: return rowSums(a);
      case 2: return convolution(a);
      case 3: return joinedRows(a);
      case 4:
        return apply("linalg.transpose " + ins(typed(a)), destination(a.columns, a.rows),
                     "permutation = [1, 0]");
      case 5:
        if (!isFloat_) return product(a);
        return apply("linalg.softmax dimension(1) " + ins(typed(a)), empty(a.rows, a.columns));
      case 6:
      case 7: return mapped(a);
      default: return elementwise(a);
    }
  }

  void writeConstants() {
    line("%c0 = arith.constant 0 : index");
    line("%c1 = arith.constant 1 : index");
    line("%three = arith.constant {} : {}", isFloat_ ? "0.3" : "3", element_);
  }

  /// Returns the types of its results.
  std::string writeKernel(const Matrix& argument) {
    // The signature needs the results, so the body is written first and then moved.
    matrices_ = {argument};
    writeConstants();
    for (int count = random_.between(3, 7); count > 0; --count) matrices_.push_back(anyOp());
    returned_ = {matrices_.back(), random_.chance(50) ? matrices_.back() : random_.pick(matrices_)};
    std::string types = typeOf(returned_[0]) + ", " + typeOf(returned_[1]);
    std::string body = text();
    static_cast<ProgramWriter&>(*this) = {};
    line("func.func @kernel(%a: {}) -> ({}) {{", typeOf(argument), types);
    line("{}return {}, {} : {}", body, returned_[0].name, returned_[1].name, types);
    line("}}");
    return types;
  }

  void writeMain(Matrix argument, const std::string& resultTypes) {
    line("func.func @main() -> i64 {{");
    writeConstants();
    line("%k31 = arith.constant 31 : i64");
    std::string sizes = isDynamic_ ? number(argument.rows) : "";
    if (isDynamic_) sizes += ", " + number(argument.columns);
    line("%a = tensor.generate {} {{", sizes);
    line("^bb0(%row: index, %column: index):");
    std::string scaled = value("{} {}, %three : {}", arith("mul"), fromIndex("%row"), element_);
    std::string element =
        value("{} {}, {} : {}", arith("sub"), scaled, fromIndex("%column"), element_);
    line("tensor.yield {} : {}", element, element_);
    line("}} : {}", typeOf(argument));
    line("%r0, %r1 = func.call @kernel(%a) : ({}) -> ({})", typeOf(argument), resultTypes);
    returned_[0].name = "%r0";
    returned_[1].name = "%r1";
    std::string hash = "%k31";
    for (const Matrix& matrix : returned_) hash = hashOf(matrix, hash);
    line("return {} : i64", hash);
    line("}}");
  }

  std::string hashOf(const Matrix& matrix, const std::string& start) {
    std::string rows = number(matrix.rows), columns = number(matrix.columns);
    std::string outer = fresh("hash"), inner = fresh("hash");
    line("{} = scf.for %x = %c0 to {} step %c1 iter_args(%h = {}) -> i64 {{", outer, rows, start);
    line("{} = scf.for %y = %c0 to {} step %c1 iter_args(%g = %h) -> i64 {{", inner, columns);
    std::string bits = value("tensor.extract {}[%x, %y] : {}", matrix.name, typeOf(matrix));
    if (isFloat_) bits = value("arith.bitcast {} : f32 to i32", bits);
    line("scf.yield {} : i64", mix("%g", value("arith.extui {} : i32 to i64", bits)));
    line("}}");
    line("scf.yield {} : i64", inner);
    line("}}");
    return outer;
  }

  Random random_;
  bool isFloat_ = random_.chance(50);
  bool isDynamic_ = random_.chance(40);
  std::string element_ = isFloat_ ? "f32" : "i32";
  std::vector<Matrix> matrices_, empties_, fills_, returned_;
  std::vector<std::string> results_;
};

}  // namespace

RandomProgram linalgProgram(uint64_t seed) { return LinalgProgramWriter(seed).write(); }

}  // namespace minir
