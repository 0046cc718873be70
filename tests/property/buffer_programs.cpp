// Every buffer has at least two elements, and those two are written as soon as it exists. A buffer
// that is freed is freed at the end of its own block, and is never yielded or stored in the table.
#include "tests/property/programs.h"
#include "tests/support/random.h"

namespace minir {
namespace {

constexpr std::string_view kAnyRow = "memref<?xi64>";

constexpr std::string_view kBufferHelpers = R"(
func.func private @swap(%row: memref<?xi64>) {
  %x = affine.load %row[0] : memref<?xi64>
  %y = affine.load %row[1] : memref<?xi64>
  affine.store %y, %row[0] : memref<?xi64>
  affine.store %x, %row[1] : memref<?xi64>
  return
}
func.func @main() -> i64 {
  %k31 = arith.constant 31 : i64
  %r = affine.for %n = -1 to 4 iter_args(%h = %k31) -> (i64) {
    %x = func.call @kernel(%n) : (index) -> i64
    %y = arith.muli %h, %k31 : i64
    %z = arith.addi %x, %y : i64
    affine.yield %z : i64
  }
  return %r : i64
}
)";

class BufferGenerator {
 public:
  explicit BufferGenerator(uint64_t seed) : random_(seed), freesAll_(random_.chance(50)) {}

  RandomProgram generate() {
    out_.line("func.func @kernel(%n: index) -> i64 {{");
    for (int i = 0; i <= 3; ++i) out_.line("%c{0} = arith.constant {0} : index", i);
    out_.line("%k31 = arith.constant 31 : i64");
    out_.line("%hash = memref.alloca() : memref<i64>");
    out_.line("memref.store %k31, %hash[] : memref<i64>");
    out_.line("%table = memref.alloca() : memref<{}>", kAnyRow);
    out_.line("%first = memref.alloca(%c2) : {}", kAnyRow);
    rows_ = {{"%first", std::string(kAnyRow), true}};
    initialise(rows_.front());
    out_.line("memref.store %first, %table[] : memref<{}>", kAnyRow);
    writeBlock(0);
    out_.line("return {} : i64", hash());
    out_.line("}}");
    program_.text = out_.text() + std::string(kBufferHelpers);
    return std::move(program_);
  }

 private:
  struct Row {
    std::string name;
    std::string type;
    bool lasts = false;  // Whether it lives until the function returns.
  };

  std::string hash() { return out_.value("memref.load %hash[] : memref<i64>"); }
  std::string anyIndex() { return indices_.empty() ? "%c1" : random_.pick(indices_); }
  Row recent() { return random_.chance(60) ? rows_.back() : random_.pick(rows_); }

  std::string asAnyRow(const Row& row) {
    if (row.type == kAnyRow) return row.name;
    return out_.value("memref.cast {} : {} to {}", row.name, row.type, kAnyRow);
  }

  std::string lastingRow() {
    Row row = recent();
    return row.lasts ? asAnyRow(row) : "%first";
  }

  /// With `yields`, returns a row for the block to pass on.
  std::string writeBlock(int depth, bool yields = false) {
    size_t outerRows = rows_.size();
    std::vector<Row> owned;
    for (int count = random_.between(2, 5); count > 0; --count) {
      int dice = random_.between(0, depth < 2 ? 17 : depth < 3 ? 12 : 9);
      if (dice < 4)
        allocate(owned);
      else if (dice < 7)
        update(recent());
      else if (dice < 9)
        passAround();
      else if (dice < 10)
        useMatrix();
      else if (dice < 11)
        random_.chance(50) ? parallelLoop() : mergeNewRows(owned);
      else if (dice < 15)
        loop(depth);
      else if (dice < 16)
        branch(depth);
      else if (dice < 17)
        whileLoop(depth);
      else
        random_.chance(50) ? branchBetweenBlocks(depth) : loopOfBlocks(depth);
    }
    for (size_t i = outerRows; i < rows_.size(); ++i) update(rows_[i]);
    std::string yielded = yields ? lastingRow() : "";
    for (const Row& row : owned) {
      if (random_.chance(20))
        out_.line("memref.dealloc {} : {}", asAnyRow(row), kAnyRow);
      else
        out_.line("memref.dealloc {} : {}", row.name, row.type);
    }
    rows_.resize(outerRows);
    return yielded;
  }

  void writeRegion(int depth, bool yields) {
    std::string yielded = writeBlock(depth, yields);
    if (yields) out_.line("scf.yield {} : {}", yielded, kAnyRow);
  }

  /// At least 2, and bounded or not as the loops around it are.
  std::string anySize() {
    std::string index = anyIndex();
    std::string size = out_.value("arith.addi {}, %c2 : index", index);
    return random_.chance(25) ? out_.value("arith.minsi {}, %c3 : index", size) : size;
  }

  void allocate(std::vector<Row>& owned) {
    bool isOnStack = random_.chance(30);
    std::string size;
    if (random_.chance(40)) size = anySize();
    Row row{out_.fresh("buffer"), std::string(kAnyRow), true};
    if (size.empty()) row.type = fmt::format("memref<{}xi64>", random_.pick({2, 5, 300}));
    out_.line("{} = memref.alloc{}({}) : {}", row.name, isOnStack ? "a" : "", size, row.type);
    initialise(row);
    if (!isOnStack && (freesAll_ || random_.chance(30))) {
      row.lasts = false;
      owned.push_back(row);
    }
    rows_.push_back(row);
    program_.buffers.push_back(row.name);
    if (!indices_.empty()) program_.nests.push_back(indices_);
  }

  void initialise(const Row& row) {
    out_.line("memref.store {}, {}[%c0] : {}", hash(), row.name, row.type);
    out_.line("memref.store %k31, {}[%c1] : {}", row.name, row.type);
  }

  void update(Row row) {
    if (random_.chance(20)) {
      std::string view = "memref<2xi64, strided<[1]>>";
      row = {out_.value("memref.subview {}[0] [2] [1] : {} to {}", row.name, row.type, view), view};
    }
    std::string old =
        out_.value("memref.load {}[%c{}] : {}", row.name, random_.between(0, 1), row.type);
    std::string mixed = out_.mix(hash(), old);
    out_.line("memref.store {}, %hash[] : memref<i64>", mixed);
    out_.line("memref.store {}, {}[%c{}] : {}", mixed, row.name, random_.between(0, 1), row.type);
  }

  void passAround() {
    switch (random_.between(0, 2)) {
      case 0: return out_.line("func.call @swap({}) : ({}) -> ()", asAnyRow(recent()), kAnyRow);
      case 1: return out_.line("memref.store {}, %table[] : memref<{}>", lastingRow(), kAnyRow);
      default:
        rows_.push_back(
            {out_.value("memref.load %table[] : memref<{}>", kAnyRow), std::string(kAnyRow), true});
    }
  }

  void loop(int depth) {
    std::string index = out_.fresh("i");
    bool runsToN = random_.chance(40);
    bool carries = random_.chance(25);
    std::string result = out_.fresh("r");
    std::string carried = out_.fresh("carried");
    if (carries)
      out_.line("{} = scf.for {} = %c0 to {} step %c1 iter_args({} = {}) -> ({}) {{", result, index,
                runsToN ? "%n" : "%c3", carried, lastingRow(), kAnyRow);
    else if (random_.chance(50))
      out_.line("scf.for {} = %c0 to {} step %c1 {{", index, runsToN ? "%n" : "%c3");
    else
      out_.line("affine.for {} = 0 to {} {{", index, runsToN ? "%n" : "3");
    indices_.push_back(index);
    if (carries) rows_.push_back({carried, std::string(kAnyRow), true});
    writeRegion(depth + 1, carries);
    if (carries) rows_.back().name = result;
    indices_.pop_back();
    out_.line("}}");
  }

  void branch(int depth) {
    std::string condition = out_.value("arith.cmpi slt, {}, %n : index", anyIndex());
    bool yields = random_.chance(50);
    std::string result = out_.fresh("r");
    if (yields)
      out_.line("{} = scf.if {} -> ({}) {{", result, condition, kAnyRow);
    else
      out_.line("scf.if {} {{", condition);
    writeRegion(depth + 1, yields);
    out_.line("}} else {{");
    writeRegion(depth + 1, yields);
    out_.line("}}");
    if (yields) rows_.push_back({result, std::string(kAnyRow), true});
  }

  void whileLoop(int depth) {
    std::string result = out_.fresh("r"), count = out_.fresh("count"), row = out_.fresh("carried");
    std::string init = lastingRow();
    out_.line("{0}:2 = scf.while ({1} = %c0, {2} = {3}) : (index, {4}) -> (index, {4}) {{", result,
              count, row, init, kAnyRow);
    if (random_.chance(30)) writeBlock(depth + 2);
    std::string goesOn = out_.value("arith.cmpi slt, {}, %n : index", count);
    out_.line("scf.condition({}) {}, {} : index, {}", goesOn, count, row, kAnyRow);
    out_.line("}} do {{");
    out_.line("^body({}: index, {}: {}):", count, row, kAnyRow);
    rows_.push_back({row, std::string(kAnyRow), true});
    std::string yielded = writeBlock(depth + 1, /*yields=*/true);
    out_.line("scf.yield {}, {} : index, {}", out_.value("arith.addi {}, %c1 : index", count),
              yielded, kAnyRow);
    out_.line("}}");
    rows_.back().name = result + "#1";
  }

  /// A diamond, or a triangle, whose short side is a critical edge.
  void branchBetweenBlocks(int depth) {
    std::string result = out_.fresh("r"), merged = out_.fresh("merged");
    std::string condition = out_.value("arith.cmpi slt, {}, %n : index", anyIndex());
    out_.line("{} = scf.execute_region -> {} {{", result, kAnyRow);
    bool isDiamond = random_.chance(50);
    if (isDiamond)
      out_.line("cf.cond_br {}, ^side0, ^side1", condition);
    else
      out_.line("cf.cond_br {}, ^side0, ^join({} : {})", condition, lastingRow(), kAnyRow);
    for (int side = 0; side < (isDiamond ? 2 : 1); ++side) {
      out_.line("^side{}:", side);
      out_.line("cf.br ^join({} : {})", writeBlock(depth + 1, /*yields=*/true), kAnyRow);
    }
    out_.line("^join({}: {}):", merged, kAnyRow);
    out_.line("scf.yield {} : {}", merged, kAnyRow);
    out_.line("}}");
    rows_.push_back({result, std::string(kAnyRow), true});
  }

  void loopOfBlocks(int depth) {
    std::string count = out_.fresh("count"), row = out_.fresh("carried");
    out_.line("scf.execute_region {{");
    out_.line("cf.br ^head(%c0, {} : index, {})", lastingRow(), kAnyRow);
    out_.line("^head({}: index, {}: {}):", count, row, kAnyRow);
    out_.line("cf.cond_br {}, ^body, ^exit", out_.value("arith.cmpi slt, {}, %n : index", count));
    out_.line("^body:");
    rows_.push_back({row, std::string(kAnyRow), true});
    std::string yielded = writeBlock(depth + 1, /*yields=*/true);
    out_.line("cf.br ^head({}, {} : index, {})", out_.value("arith.addi {}, %c1 : index", count),
              yielded, kAnyRow);
    out_.line("^exit:");
    update(rows_.back());
    rows_.pop_back();
    out_.line("scf.yield");
    out_.line("}}");
  }

  /// Each branch makes a buffer, and one dealloc frees whichever it was.
  void mergeNewRows(std::vector<Row>& owned) {
    Row merged{out_.fresh("r"), std::string(kAnyRow), false};
    std::string condition = out_.value("arith.cmpi slt, {}, %n : index", anyIndex());
    std::string size = anySize();
    out_.line("{} = scf.if {} -> ({}) {{", merged.name, condition, kAnyRow);
    for (std::string_view end : {"} else {", "}"}) {
      Row row{out_.fresh("buffer"), std::string(kAnyRow)};
      out_.line("{} = memref.alloc({}) : {}", row.name, size, kAnyRow);
      initialise(row);
      out_.line("scf.yield {} : {}", row.name, kAnyRow);
      out_.line("{}", end);
      program_.buffers.push_back(row.name);
    }
    owned.push_back(merged);
    rows_.push_back(merged);
  }

  /// Each iteration has a cell of its own, perhaps in a sequential loop.
  void parallelLoop() {
    Row row = recent();
    std::string index = out_.fresh("p"), cell = out_.fresh("buffer");
    bool isOnStack = random_.chance(40), hasInnerLoop = random_.chance(50);
    out_.line("scf.parallel ({}) = (%c0) to (%c2) step (%c1) {{", index);
    if (hasInnerLoop) out_.line("scf.for {} = %c0 to %n step %c1 {{", out_.fresh("i"));
    out_.line("{} = memref.alloc{}() : memref<i64>", cell, isOnStack ? "a" : "");
    std::string old = out_.value("memref.load {}[{}] : {}", row.name, index, row.type);
    out_.line("memref.store {}, {}[] : memref<i64>", old, cell);
    std::string mixed = out_.mix(out_.value("memref.load {}[] : memref<i64>", cell), old);
    out_.line("memref.store {}, {}[{}] : {}", mixed, row.name, index, row.type);
    if (!isOnStack) out_.line("memref.dealloc {} : memref<i64>", cell);
    if (hasInnerLoop) out_.line("}}");
    out_.line("}}");
    program_.buffers.push_back(cell);
  }

  /// Writes a corner of a matrix on the stack, and reads one element of it through a view.
  void useMatrix() {
    constexpr std::string_view kMatrix = "memref<?x?xi64>";
    std::string matrix = out_.fresh("buffer"), rows = anySize(), columns = anySize();
    out_.line("{} = memref.alloca({}, {}) : {}", matrix, rows, columns, kMatrix);
    for (std::string_view element : {"%c0, %c0", "%c0, %c1", "%c1, %c1"})
      out_.line("memref.store %k31, {}[{}] : {}", matrix, element, kMatrix);
    out_.line("memref.store {}, {}[%c1, %c0] : {}", hash(), matrix, kMatrix);
    program_.buffers.push_back(matrix);
    if (!indices_.empty()) program_.nests.push_back(indices_);

    if (random_.chance(30)) {
      std::string result = out_.fresh("r"), carried = out_.fresh("carried");
      out_.line("{} = scf.for {} = %c0 to %n step %c1 iter_args({} = {}) -> ({}) {{", result,
                out_.fresh("i"), carried, matrix, kMatrix);
      out_.line("scf.yield {} : {}", carried, kMatrix);
      out_.line("}}");
      matrix = result;
    }
    std::string type = "memref<?xi64, strided<[1], offset: ?>>", view, subscripts = "%c0";
    switch (random_.between(0, 3)) {
      case 0:
        view = out_.value("memref.subview {}[1, 0] [1, {}] [1, 1] : {} to {}", matrix, columns,
                          kMatrix, type);
        break;
      case 1:
        type = kAnyRow, subscripts = columns;
        view = out_.value("memref.collapse_shape {} [[0, 1]] : {} into {}", matrix, kMatrix, type);
        break;
      case 2:
        type = "memref<?x?xi64, strided<[?, ?], offset: ?>>", subscripts = "%c1, %c0";
        view = out_.value("memref.cast {} : {} to {}", matrix, kMatrix, type);
        break;
      default:
        type = "memref<?x?x1xi64>", subscripts = "%c1, %c0, %c0";
        view =
            out_.value("memref.expand_shape {} [[0], [1, 2]] output_shape [{}, {}, 1] : {} into {}",
                       matrix, rows, columns, kMatrix, type);
    }
    std::string element = out_.value("memref.load {}[{}] : {}", view, subscripts, type);
    out_.line("memref.store {}, %hash[] : memref<i64>", out_.mix(hash(), element));
  }

  Random random_;
  bool freesAll_;
  ProgramWriter out_;
  RandomProgram program_;
  std::vector<Row> rows_;
  std::vector<std::string> indices_;
};

}  // namespace

RandomProgram bufferProgram(uint64_t seed) { return BufferGenerator(seed).generate(); }

}  // namespace minir
