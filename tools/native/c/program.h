// A whole program as one C11 file.
//
//   func.func @scale(%A: memref<8xf32>, %k: f32) {         void scale(float A[8], float k) {
//     affine.for %i = 0 to 8 {                               for (int64_t i = 0; i < 8; ++i) {
//       %0 = affine.load %A[%i] : memref<8xf32>      =>        A[i] = A[i] * k;
//       %1 = arith.mulf %0, %k : f32                         }
//       affine.store %1, %A[%i] : memref<8xf32>            }
//
// Tensors and `linalg` have been lowered before (lower.h). To read on: types.h says how values are
// held, function.h how they are named, and each other file writes one group of ops.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "analysis/memory/memory_model.h"
#include "ir/containers/id_map.h"
#include "ir/operation.h"
#include "ir/symbol_table.h"
#include "tools/native/c/file.h"

namespace minir::native {

struct WriteOptions {
  /// Whether minir is to run the file. Then it has only the symbols that are asked for, and what
  /// cannot be written, or has no body, is a call of `minir_stop`.
  bool isHarnessed = false;
  /// Print nothing that a right transform may change: no address, layout, time or sign of a NaN.
  bool isCompared = false;
  /// Start each buffer with zeros, so that two runs agree on what the program never writes.
  bool clearsBuffers = false;
};

/// The functions and globals of one file.
class Program {
 public:
  Program(Operation& module, const WriteOptions& options, NameSet reserved);

  /// That of a function or global, which will be in the file. Throws if a global cannot be.
  std::string nameOf(Operation& symbol);
  Operation* lookup(const Operation& user, SymbolRefAttr symbol) {
    return tables_.lookup(user, symbol);
  }
  bool has(const Operation& symbol) const { return positions_.contains(&symbol); }
  /// `void name(`, without the parameters: `declarator` is all from the name on.
  std::string resultDeclaration(Operation& function, const std::string& declarator = "");
  /// A call, with the extra arguments that `restrict` needs.
  Expr callOf(Operation& function, const std::string& name, Span<Expr> arguments);
  /// The statement that ends a harnessed run with this error.
  Expr stopWith(Diagnostic diagnostic);
  /// Writes each function that has been asked for, and those that it calls.
  void writePending();
  std::string text() const;

  File file;
  const WriteOptions options;
  /// Whether the file lists its heap buffers, to find the start of one from a pointer into it.
  const bool tracksBuffers;
  bool prints = false;      ///< Whether any op does.
  bool isParallel = false;  ///< Whether any loop has a pragma.
  std::vector<Diagnostic> stops;
  /// Only for hints to the C compiler: what is written means the same whatever it answers.
  MemoryModel memory;

 private:
  struct Symbol {
    Operation* op = nullptr;
    std::string head;  ///< The declaration.
    std::string rest;  ///< The body or the initialiser; empty if it is defined elsewhere.
  };

  void writeFunction(size_t position);

  SymbolTables tables_;
  OpMap<std::string> names_, resultTypes_;
  OpMap<size_t> positions_;
  std::vector<Symbol> symbols_;
  size_t numWritten_ = 0;
};

struct Source {
  std::string text;
  bool isParallel = false;
  std::vector<std::string> inexactFunctions;  ///< Those of the library that it calls, as `sinf`.
  std::vector<Diagnostic> stops;              ///< By the number that `minir_stop` is given.
};

/// `frame` is given the program, asks for symbols, and returns the whole text. It may be called
/// twice. Throws `Error` at the first thing that cannot be written.
Source writeProgram(Operation& module, const WriteOptions& options,
                    FunctionRef<std::string(Program&)> frame);

/// Whether a `memref.view` with a shift may come to a dealloc that cannot see the view's source.
bool mayFreeShiftedPointer(Operation& module);
/// Whether a memref argument has `llvm.noalias`.
bool isRestricted(Operation& function, unsigned argument);
/// ` = {...}` for a global; "" if it starts with zeros, or may.
std::string initialiserOf(File& file, Operation& global);

}  // namespace minir::native
