// Random views. All are matrices over one buffer of 48 numbers, so two of them often overlap in a
// way that only their layouts tell, and a nest that reads one and writes another has dependences
// that a transform must not miss.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "tests/property/op_programs.h"
#include "tests/support/random.h"

namespace minir {
namespace {

struct MatrixView {
  std::string name;
  int rows = 6, columns = 8;
  int offset = 0, rowStride = 8, columnStride = 1;
  bool isPlain = true;

  std::string type() const {
    if (isPlain) return fmt::format("memref<{}x{}xi64>", rows, columns);
    return fmt::format("memref<{}x{}xi64, strided<[{}, {}], offset: {}>>", rows, columns, rowStride,
                       columnStride, offset);
  }
};

class ViewGenerator {
 public:
  explicit ViewGenerator(uint64_t seed) : random_(seed) {}

  RandomProgram generate() {
    out_.line("func.func @kernel(%n: index, %m: index) -> i64 {{");
    out_.line("%k31 = arith.constant 31 : i64");
    out_.line("%c0 = arith.constant 0 : index");
    allocate();
    for (int count = random_.between(2, 6); count > 0; --count)
      views_.push_back(anyViewOf(random_.pick(views_)));
    for (int count = random_.between(1, 3); count > 0; --count) nest();
    out_.line("%start = arith.constant 0 : i64");
    out_.line("%hash = affine.for %p = 0 to 48 iter_args(%sum = %start) -> (i64) {{");
    out_.line("%row, %column = affine.delinearize_index %p into (6, 8) : index, index");
    out_.line("affine.yield {} : i64",
              out_.mix("%sum", out_.value("affine.load %A[%row, %column] : memref<6x8xi64>")));
    out_.line("}}");
    out_.line("memref.dealloc {}",
              isOverBytes_ ? "%bytes : memref<400xi8>" : "%A : memref<6x8xi64>");
    out_.line("return %hash : i64");
    out_.line("}}");
    out_.line("func.func @main() -> i64 {{");
    out_.line("%n = arith.constant 2 : index");
    out_.line("%m = arith.constant 3 : index");
    out_.line("%hash = func.call @kernel(%n, %m) : (index, index) -> i64");
    out_.line("return %hash : i64");
    out_.line("}}");
    return {out_.text(), nests_, {"%A"}};
  }

 private:
  void allocate() {
    isOverBytes_ = random_.chance(30);
    if (isOverBytes_) {
      out_.line("%bytes = memref.alloc() : memref<400xi8>");
      out_.line("%c8 = arith.constant 8 : index");
      out_.line("%c16 = arith.constant 16 : index");
      out_.line("%A = memref.view %bytes[%c8][] : memref<400xi8> to memref<6x8xi64>");
      out_.line("%later = memref.view %bytes[%c16][] : memref<400xi8> to memref<5x8xi64>");
      views_.push_back({.name = "%later", .rows = 5});
    } else {
      out_.line("%A = memref.alloc() : memref<6x8xi64>");
    }
    views_.push_back({"%A"});
    out_.line("affine.for %r = 0 to 6 {{");
    out_.line("affine.for %c = 0 to 8 {{");
    std::string position = out_.value("affine.linearize_index disjoint [%r, %c] by (6, 8) : index");
    out_.line("affine.store {}, %A[%r, %c] : memref<6x8xi64>",
              out_.value("arith.index_cast {} : index to i64", position));
    out_.line("}}");
    out_.line("}}");
  }

  MatrixView anyViewOf(const MatrixView& source) {
    MatrixView view = source;
    view.isPlain = false;
    int kind = random_.between(0, 5);
    if (kind == 0) {
      std::swap(view.rows, view.columns);
      std::swap(view.rowStride, view.columnStride);
      view.name = out_.value("memref.transpose {} (i, j) -> (j, i) : {} to {}", source.name,
                             source.type(), view.type());
    } else if (kind == 1 && source.rows > 2) {
      int first = random_.between(0, 1), step = source.columns >= 4 ? random_.between(1, 2) : 1;
      view.rows -= 1;
      view.columns /= step;
      view.offset += first * source.rowStride;
      view.columnStride *= step;
      view.name = out_.value("memref.subview {}[{}, 0] [{}, {}] [1, {}] : {} to {}", source.name,
                             first, view.rows, view.columns, step, source.type(), view.type());
    } else if (kind == 2 && source.isPlain) {
      std::string row = fmt::format("memref<{}xi64>", source.rows * source.columns);
      view = {.rows = source.columns, .columns = source.rows, .rowStride = source.rows};
      std::string flat = out_.value("memref.collapse_shape {} [[0, 1]] : {} into {}", source.name,
                                    source.type(), row);
      view.name = out_.value("memref.expand_shape {} [[0, 1]] output_shape [{}, {}] : {} into {}",
                             flat, view.rows, view.columns, row, view.type());
    } else if (kind == 3) {
      view = source;
      view.name = out_.value("memref.assume_alignment {}, 8 : {}", source.name, source.type());
    } else {
      return reinterpret(source);
    }
    return view;
  }

  /// It may reach elements that the source leaves out, and show one element several times.
  MatrixView reinterpret(const MatrixView& source) {
    MatrixView view = {.rows = random_.between(2, 4),
                       .columns = random_.between(2, 4),
                       .offset = random_.between(0, 5),
                       .rowStride = random_.between(0, 8),
                       .columnStride = random_.between(1, 3),
                       .isPlain = false};
    std::string from = source.name, fromType = source.type();
    if (random_.chance(30)) {
      from = out_.fresh("parts");
      out_.line(
          "{}:6 = memref.extract_strided_metadata {} : {} -> memref<i64>, index, index, index, "
          "index, index",
          from, source.name, fromType);
      from += "#0";
      fromType = "memref<i64>";
    }
    view.name = out_.value(
        "memref.reinterpret_cast {} to offset: [{}], sizes: [{}, {}], strides: [{}, {}] : {} to {}",
        from, view.offset, view.rows, view.columns, view.rowStride, view.columnStride, fromType,
        view.type());
    return view;
  }

  void nest() {
    MatrixView from = random_.pick(views_), to = random_.pick(views_);
    std::string i = out_.fresh("i"), j = out_.fresh("j");
    nests_.push_back({i, j});
    out_.line("affine.for {} = 0 to {} {{", i, std::min(from.rows, to.rows));
    out_.line("affine.for {} = 0 to {} {{", j, std::min(from.columns, to.columns));
    if (random_.chance(20))
      out_.line("affine.prefetch {}[{} + 9, {}], read, locality<1>, data : {}", from.name, i, j,
                from.type());
    std::string row = i, column = j;
    if (random_.chance(30)) {
      std::string position =
          out_.value("affine.linearize_index [{}, {}] by ({}) : index", i, j, from.columns);
      row = out_.fresh("split");
      out_.line("{}:2 = affine.delinearize_index {} into ({}) : index, index", row, position,
                from.columns);
      column = row + "#1";
      row += "#0";
    }
    const char* dialect = random_.pick({"affine", "affine", "memref"});
    std::string read =
        out_.value("{}.load {}[{}, {}] : {}", dialect, from.name, row, column, from.type());
    std::string old = out_.value("affine.load {}[{}, {}] : {}", to.name, i, j, to.type());
    out_.line("{}.store {}, {}[{}, {}] : {}", dialect, out_.mix(old, read), to.name, i, j,
              to.type());
    out_.line("}}");
    out_.line("}}");
  }

  Random random_;
  ProgramWriter out_;
  bool isOverBytes_ = false;
  std::vector<MatrixView> views_;
  std::vector<std::vector<std::string>> nests_;
};

}  // namespace

RandomProgram viewProgram(uint64_t seed) { return ViewGenerator(seed).generate(); }

}  // namespace minir
