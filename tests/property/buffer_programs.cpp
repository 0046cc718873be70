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

  /// With `yields`, the block ends by yielding a row.
  void writeBlock(int depth, bool yields = false) {
    size_t outerRows = rows_.size();
    std::vector<Row> owned;
    for (int count = random_.between(2, 5); count > 0; --count) {
      int dice = random_.between(0, depth < 3 ? 11 : 7);
      if (dice < 3) allocate(owned);
      else if (dice < 6) update(recent());
      else if (dice < 8) passAround();
      else if (dice < 11) loop(depth);
      else branch(depth);
    }
    for (size_t i = outerRows; i < rows_.size(); ++i) update(rows_[i]);
    std::string yielded = yields ? lastingRow() : "";
    for (const Row& row : owned) {
      if (random_.chance(20)) out_.line("memref.dealloc {} : {}", asAnyRow(row), kAnyRow);
      else out_.line("memref.dealloc {} : {}", row.name, row.type);
    }
    if (yields) out_.line("scf.yield {} : {}", yielded, kAnyRow);
    rows_.resize(outerRows);
  }

  void allocate(std::vector<Row>& owned) {
    bool isOnStack = random_.chance(30);
    std::string size;
    if (random_.chance(40)) size = out_.value("arith.addi {}, %c2 : index", anyIndex());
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
    std::string old = out_.value("memref.load {}[%c{}] : {}", row.name, random_.between(0, 1), row.type);
    std::string mixed = out_.mix(hash(), old);
    out_.line("memref.store {}, %hash[] : memref<i64>", mixed);
    out_.line("memref.store {}, {}[%c{}] : {}", mixed, row.name, random_.between(0, 1), row.type);
  }

  void passAround() {
    switch (random_.between(0, 2)) {
      case 0: return out_.line("func.call @swap({}) : ({}) -> ()", asAnyRow(recent()), kAnyRow);
      case 1: return out_.line("memref.store {}, %table[] : memref<{}>", lastingRow(), kAnyRow);
      default:
        rows_.push_back({out_.value("memref.load %table[] : memref<{}>", kAnyRow), std::string(kAnyRow), true});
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
    writeBlock(depth + 1, carries);
    if (carries) rows_.back().name = result;
    indices_.pop_back();
    out_.line("}}");
  }

  void branch(int depth) {
    std::string condition = out_.value("arith.cmpi slt, {}, %n : index", anyIndex());
    bool yields = random_.chance(50);
    std::string result = out_.fresh("r");
    if (yields) out_.line("{} = scf.if {} -> ({}) {{", result, condition, kAnyRow);
    else out_.line("scf.if {} {{", condition);
    writeBlock(depth + 1, yields);
    out_.line("}} else {{");
    writeBlock(depth + 1, yields);
    out_.line("}}");
    if (yields) rows_.push_back({result, std::string(kAnyRow), true});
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
