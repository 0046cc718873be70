#include "tests/property/vector_programs.h"

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/random.h"

namespace minir {
namespace {

constexpr std::string_view kLaneGridType = "memref<16x16xi64>";
constexpr std::string_view kLanesType = "vector<4xi64>";
constexpr std::string_view kSharedType = "tensor<12xi64>";

/// Fills two grids, calls `@kernel` with two values of `%n`, and hashes the grids.
constexpr std::string_view kMainOfGrids = R"(
func.func @main() -> i64 {
  %k31 = arith.constant 31 : i64
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %A = memref.alloc() : memref<16x16xi64>
  %B = memref.alloc() : memref<16x16xi64>
  affine.for %row = 0 to 16 {
    affine.for %column = 0 to 16 {
      %place = affine.apply affine_map<(i, j) -> (i * 17 + j * 3)>(%row, %column)
      %a = arith.index_cast %place : index to i64
      %b = arith.xori %a, %k31 : i64
      affine.store %a, %A[%row, %column] : memref<16x16xi64>
      affine.store %b, %B[%row, %column] : memref<16x16xi64>
    }
  }
  func.call @kernel(%A, %B, %c3) : (memref<16x16xi64>, memref<16x16xi64>, index) -> ()
  func.call @kernel(%A, %B, %c7) : (memref<16x16xi64>, memref<16x16xi64>, index) -> ()
  %hash = affine.for %cell = 0 to 256 iter_args(%sum = %k31) -> (i64) {
    %a = affine.load %A[%cell floordiv 16, %cell mod 16] : memref<16x16xi64>
    %b = affine.load %B[%cell floordiv 16, %cell mod 16] : memref<16x16xi64>
    %once = arith.muli %sum, %k31 : i64
    %half = arith.addi %once, %a : i64
    %twice = arith.muli %half, %k31 : i64
    %next = arith.addi %twice, %b : i64
    affine.yield %next : i64
  }
  return %hash : i64
}
)";

/// Indices stay below 8 and offsets below 4, so four lanes fit in a grid of 16.
class VectorNestWriter {
 public:
  explicit VectorNestWriter(uint64_t seed) : random_(seed) {}

  RandomProgram write() {
    out_.line("func.func @kernel(%A: {0}, %B: {0}, %n: index) {{", kLaneGridType);
    out_.line("%k31 = arith.constant 31 : i64");
    out_.line("%some = arith.constant dense<[true, false, true, true]> : vector<4xi1>");
    out_.line("%fixed = arith.constant dense<[3, 5, 7, 11]> : {}", kLanesType);
    out_.line("%T = memref.alloc() : {}", kLaneGridType);
    out_.line("memref.copy %B, %T : {0} to {0}", kLaneGridType);
    for (int count = random_.between(1, 3); count > 0; --count) writeNest(random_.between(1, 2));
    out_.line("memref.dealloc %T : {}", kLaneGridType);
    out_.line("return");
    out_.line("}}");
    return {out_.text() + std::string(kMainOfGrids), nests_, {"%A", "%B", "%T"}};
  }

 private:
  void writeNest(int depth) {
    indices_.push_back(out_.fresh("i"));
    const char* upper = random_.pick({"8", "8", "7", "%n"});
    out_.line("affine.for {} = 0 to {} step {} {{", indices_.back(), upper,
              random_.pick({1, 1, 2, 4, 4}));
    if (depth > 1) {
      writeNest(depth - 1);
    } else {
      nests_.push_back(indices_);
      for (int count = random_.between(1, 3); count > 0; --count) writeStatement();
    }
    out_.line("}}");
    indices_.pop_back();
  }

  /// An element of a buffer, mostly the one that the loops suggest.
  struct Element {
    std::string buffer, row, column;
    std::string affine() const { return fmt::format("{}[{}, {}]", buffer, row, column); }
  };

  Element anyElement() {
    auto subscript = [&](const std::string& usual) {
      std::string index = random_.chance(80)   ? usual
                          : random_.chance(50) ? random_.pick(indices_)
                                               : "0";
      return random_.chance(65) ? index : fmt::format("{} + {}", index, random_.between(1, 3));
    };
    std::string buffer = random_.pick({"%A", "%B", "%T"});
    std::string row = subscript(indices_.size() > 1 ? indices_.front() : "0");
    return {buffer, row, subscript(indices_.back())};
  }

  /// The same element with a value for each subscript.
  std::string plain(const Element& element) {
    auto valueOf = [&](std::string subscript) {
      if (!subscript.starts_with('%'))
        return out_.value("affine.apply affine_map<() -> ({})>()", subscript);
      std::string index = subscript.substr(0, subscript.find(' '));
      return out_.value("affine.apply affine_map<(d) -> (d{})>({})", subscript.substr(index.size()),
                        index);
    };
    std::string row = valueOf(element.row);
    return fmt::format("{}[{}, {}]", element.buffer, row, valueOf(element.column));
  }

  std::string anyMask() {
    switch (random_.between(0, 2)) {
      case 0: return "%some";
      case 1: return out_.value("vector.constant_mask [{}] : vector<4xi1>", random_.between(0, 3));
      default: return out_.value("vector.create_mask {} : vector<4xi1>", indices_.back());
    }
  }

  /// What follows the subscripts and padding of a transfer.
  std::string transferTail(bool mayBroadcast) {
    std::string along = mayBroadcast && random_.chance(20) ? "0" : random_.pick({"i", "j"});
    std::string mask = along != "0" && random_.chance(40) ? ", " + anyMask() : "";
    return fmt::format("{} {{in_bounds = [{}], permutation_map = affine_map<(i, j) -> ({})>}}",
                       mask, random_.chance(50), along);
  }

  std::string read() {
    Element at = anyElement();
    switch (random_.between(0, 6)) {
      case 0:
        return out_.value("vector.broadcast {} : i64 to {}",
                          out_.value("affine.load {} : {}", at.affine(), kLaneGridType),
                          kLanesType);
      case 1: return out_.value("vector.load {} : {}, {}", plain(at), kLaneGridType, kLanesType);
      case 2: {
        std::string mask = anyMask();
        return out_.value("vector.maskedload {0}, {1}, %fixed : {2}, vector<4xi1>, {3} into {3}",
                          plain(at), mask, kLaneGridType, kLanesType);
      }
      case 3: {
        std::string tail = transferTail(/*mayBroadcast=*/true);
        return out_.value("vector.transfer_read {}, %k31{} : {}, {}", plain(at), tail,
                          kLaneGridType, kLanesType);
      }
      case 4:
        return out_.value("vector.shape_cast {} : vector<2x2xi64> to {}",
                          out_.value("vector.transfer_read {}, %k31 : {}, vector<2x2xi64>",
                                     plain(at), kLaneGridType),
                          kLanesType);
      default:
        return out_.value("affine.vector_load {} : {}, {}", at.affine(), kLaneGridType, kLanesType);
    }
  }

  std::string combine(const std::string& a, const std::string& b) {
    switch (random_.between(0, 6)) {
      case 0: {
        std::string lane =
            out_.value("vector.extract {}[{}] : i64 from {}", a, random_.between(0, 3), kLanesType);
        return out_.value("vector.insert {}, {}[{}] : i64 into {}", lane, b, random_.between(0, 3),
                          kLanesType);
      }
      case 1: {
        std::string table = out_.value("vector.outerproduct {0}, {1} : {2}, {2}", a, b, kLanesType);
        std::string turned =
            out_.value("vector.transpose {0}, [1, 0] : {1} to {1}", table, "vector<4x4xi64>");
        return out_.value("vector.multi_reduction <xor>, {}, {} [1] : vector<4x4xi64> to {}",
                          turned, a, kLanesType);
      }
      case 2: {
        std::string dot = out_.value(
            "vector.contract {{indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, "
            "affine_map<(i) -> ()>], iterator_types = [\"reduction\"]}} {0}, {1}, %k31 : {2}, {2} "
            "into i64",
            a, b, kLanesType);
        return out_.value("vector.from_elements {0}, %k31, {0}, {0} : {1}", dot, kLanesType);
      }
      case 3: {
        std::string iota = out_.value("arith.index_cast {} : vector<4xindex> to {}",
                                      out_.value("vector.step : vector<4xindex>"), kLanesType);
        return out_.value("arith.addi {}, {} : {}", a, iota, kLanesType);
      }
      default:
        return out_.value("arith.addi {}, {} : {}",
                          out_.value("arith.muli {}, %fixed : {}", a, kLanesType), b, kLanesType);
    }
  }

  void writeStatement() {
    std::string first = read();
    std::string value = combine(first, random_.chance(50) ? read() : "%fixed");
    Element at = anyElement();
    switch (random_.between(0, 5)) {
      case 0:
        return out_.line("affine.store {}, {} : {}",
                         out_.value("vector.reduction <add>, {} : {} into i64", value, kLanesType),
                         at.affine(), kLaneGridType);
      case 1:
        return out_.line("vector.store {}, {} : {}, {}", value, plain(at), kLaneGridType,
                         kLanesType);
      case 2: {
        std::string mask = anyMask();
        return out_.line("vector.maskedstore {}, {}, {} : {}, vector<4xi1>, {}", plain(at), mask,
                         value, kLaneGridType, kLanesType);
      }
      case 3: {
        std::string tail = transferTail(/*mayBroadcast=*/false);
        return out_.line("vector.transfer_write {}, {}{} : {}, {}", value, plain(at), tail,
                         kLanesType, kLaneGridType);
      }
      default:
        return out_.line("affine.vector_store {}, {} : {}, {}", value, at.affine(), kLaneGridType,
                         kLanesType);
    }
  }

  Random random_;
  ProgramWriter out_;
  std::vector<std::string> indices_;
  std::vector<std::vector<std::string>> nests_;
};

/// Each iteration inserts, and takes from a shared tensor, only its own four elements.
class ForallWriter {
 public:
  explicit ForallWriter(uint64_t seed) : random_(seed) {}

  RandomProgram write() {
    out_.line("func.func @kernel(%t: {}) -> i64 {{", kSharedType);
    out_.line("%k31 = arith.constant 31 : i64");
    out_.line("%c0 = arith.constant 0 : index");
    out_.line("%fixed = arith.constant dense<[3, 5, 7, 11]> : {}", kLanesType);
    rows_ = {"%t", out_.value("tensor.splat %k31 : {}", kSharedType)};
    for (int count = random_.between(1, 4); count > 0; --count)
      random_.chance(70) ? writeForall() : writeTransfer();
    std::string hash = hashRow(rows_.back(), "%k31");
    for (int count = random_.between(0, 2); count > 0; --count)
      hash = hashRow(random_.pick(rows_), hash);
    out_.line("return {} : i64", hash);
    out_.line("}}");
    out_.line("func.func @main() -> i64 {{");
    out_.line("%t = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]> : {}",
              kSharedType);
    out_.line("return {} : i64", out_.value("func.call @kernel(%t) : ({}) -> i64", kSharedType));
    out_.line("}}");
    return {out_.text()};
  }

 private:
  std::string hashRow(const std::string& row, const std::string& hash) {
    std::string lanes =
        out_.value("vector.transfer_read {}[%c0], %k31 : {}, vector<12xi64>", row, kSharedType);
    std::string weights = out_.value(
        "arith.constant dense<[2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 37, 41]> : vector<12xi64>");
    std::string terms = out_.value("arith.muli {}, {} : vector<12xi64>", lanes, weights);
    return out_.mix(hash,
                    out_.value("vector.reduction <add>, {} : vector<12xi64> into i64", terms));
  }

  void writeTransfer() {
    const char* type = random_.pick({"vector<4xi64>", "vector<12xi64>"});
    std::string from = out_.value("arith.constant {} : index", random_.between(0, 10));
    std::string to = random_.chance(50)
                         ? "%c0"
                         : out_.value("arith.constant {} : index", random_.between(1, 10));
    std::string lanes = out_.value("vector.transfer_read {}[{}], %k31 : {}, {}",
                                   random_.pick(rows_), from, kSharedType, type);
    rows_.push_back(out_.value("vector.transfer_write {}, {}[{}] : {}, {}", lanes,
                               random_.pick(rows_), to, type, kSharedType));
  }

  /// Four elements: taken from a shared tensor or an outer one, and perhaps changed before or
  /// after.
  std::string writePart(const std::string& index, const std::vector<std::string>& shared) {
    std::string whole = random_.chance(70) ? random_.pick(shared) : random_.pick(rows_);
    std::string number = out_.value("arith.index_cast {} : index to i64", index);
    if (random_.chance(15))
      whole = out_.value("linalg.fill ins({0} : i64) outs({1} : {2}) -> {2}", number, whole,
                         kSharedType);
    std::string part = out_.value("tensor.extract_slice {}[{}] [4] [1] : {} to tensor<4xi64>",
                                  whole, index, kSharedType);
    if (random_.chance(25)) return part;
    if (random_.chance(30))
      return out_.value("tensor.insert {} into {}[%c0] : tensor<4xi64>", number, part);
    std::string old =
        out_.value("vector.transfer_read {}[%c0], %k31 : tensor<4xi64>, {}", part, kLanesType);
    std::string lanes = out_.value("arith.muli {}, %fixed : {}", old, kLanesType);
    return out_.value("vector.transfer_write {}, {}[%c0] : {}, tensor<4xi64>", lanes, part,
                      kLanesType);
  }

  void writeForall() {
    std::string index = out_.fresh("i"), results = out_.fresh("r"), outputs, types;
    std::vector<std::string> shared, parts;
    for (int count = random_.between(1, 2); count > 0; --count) {
      const char* comma = shared.empty() ? "" : ", ";
      shared.push_back(out_.fresh("out"));
      outputs += fmt::format("{}{} = {}", comma, shared.back(), random_.pick(rows_));
      types += fmt::format("{}{}", comma, kSharedType);
    }
    out_.line("{}:{} = scf.forall ({}) = (0) to ({}) step (4) shared_outs({}) -> ({}) {{", results,
              shared.size(), index, random_.pick({12, 12, 8, 0}), outputs, types);
    for (int count = random_.between(1, 2); count > 0; --count)
      parts.push_back(writePart(index, shared));
    out_.line("scf.forall.in_parallel {{");
    for (const std::string& dest : shared)
      if (random_.chance(90))
        out_.line("tensor.parallel_insert_slice {} into {}[{}] [4] [1] : tensor<4xi64> into {}",
                  random_.pick(parts), dest, index, kSharedType);
    out_.line("}}");
    out_.line("}}");
    for (size_t result = 0; result < shared.size(); ++result)
      rows_.push_back(fmt::format("{}#{}", results, result));
  }

  Random random_;
  ProgramWriter out_;
  std::vector<std::string> rows_;
};

}  // namespace

RandomProgram vectorProgram(uint64_t seed) { return VectorNestWriter(seed).write(); }

RandomProgram forallProgram(uint64_t seed) { return ForallWriter(seed).write(); }

}  // namespace minir
