// The flags of `run`, `equiv` and `--check` that need files, and the promises that `run` enforces.
#include <doctest/doctest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "ir/diagnostic.h"
#include "tests/support/test_module.h"
#include "tools/files.h"

namespace minir {
namespace {

const std::string kDoubling = R"(
  func.func @double(%A: memref<?x?xf32>, %B: memref<?x?xf32> {llvm.noalias}, %n: index) {
    affine.for %i = 0 to %n {
      affine.for %j = 0 to %n {
        %a = affine.load %A[%i, %j] : memref<?x?xf32>
        %b = arith.addf %a, %a : f32
        affine.store %b, %B[%i, %j] : memref<?x?xf32>
      }
    }
    return
  })";

bool mentions(const std::string& text, const std::string& piece) {
  return text.find(piece) != std::string::npos;
}

TEST_CASE("--arg reads from a file what run has printed, however its lines end") {
  std::string path = (std::filesystem::temp_directory_path() / "minir-running-test.txt").string();
  auto runOn = [&](const std::string& contents) {
    writeFile(path, contents);
    return runCommand({"run", "-", "--arg", "A=@" + path, "--arg", "B=zeros", "--arg", "n=2"},
                      kDoubling);
  };
  std::string printed = runOn("[[1, 2], [3, -0.5]]").out;
  CHECK(printed == "%B =\n[[ 2,  4],\n [ 6, -1]]\n");
  CHECK(runOn(printed).out == "%B =\n[[ 4,  8],\n [12, -2]]\n");
  CHECK(runOn("%B = 7\r\n%A =\r\n[[1,\t2],\r\n [3, -0.5]]\r\n").out == printed);
  CHECK(mentions(runOn("[[1, ..., 2]]").err, "it leaves out elements"));
  CHECK(mentions(runOn("%X = 1\n%Y = 2").err, "holds several values, and none for %A"));
  CHECK(mentions(runOn("%A =\n[[1, 2],\n [3, n/a]]").err, "on line 3, `n/a` is not a value"));
  CHECK(mentions(runOn("[[1,, 2],\n [3,, 4]]").err, "on line 1, an element is missing"));
  CHECK(mentions(runOn("1,2\n3,4\n").err, "or a list in brackets"));
  CHECK(runOn("[[1 2,]\n [3 -0.5,],]").out == printed);
  CHECK(mentions(runOn("\n").err, "holds no value"));
  CHECK(runOn("// données: 5% = [x]\n[[1, 2], // première\r\n [3, -0.5]]// fin").out == printed);
  CHECK(runOn("// %A = 7\r%B = 7\r%A = [[1, 2], [3, -0.5]]").out == printed);
  CHECK(mentions(runOn("// a\r[[1, 2], // b\r 3]").err, "on line 3, the rows differ in depth"));
  CHECK(mentions(runOn("// 1\n").err, "holds no value"));
  std::filesystem::remove(path);
}

TEST_CASE("--check excuses a branch that unsigned arithmetic rules out, and no other") {
  auto checkOf = [](const char* op, const char* predicate, const char* given = "m=2") {
    std::string program = fmt::format(R"(
      func.func @f(%n: index, %m: index) -> index {{
        %c4 = arith.constant 4 : index
        %c5 = arith.constant 5 : index
        %three = arith.constant 3 : index
        %small = arith.minui %n, %three : index
        %x = arith.{} : index
        %test = arith.cmpi {}, %x, %c4 : index
        %r = scf.if %test -> index {{
          %a = arith.muli %m, %m : index
          %b = arith.muli %m, %m : index
          %sum = arith.addi %a, %b : index
          scf.yield %sum : index
        }} else {{
          scf.yield %c5 : index
        }}
        return %r : index
      }})",
                                      op, predicate);
    return runCommand({"opt", "-", "--cse", "--check", "--arg", given}, program).err;
  };
  for (const char* op : {"minui %n, %c4", "ceildivui %small, %c4"})
    CHECK(mentions(checkOf(op, "ugt"), "1 function checked"));
  CHECK(mentions(checkOf("maxui %n, %c4", "ult"), "1 function checked"));
  // Read as unsigned, a negative number is the larger, so this branch can be reached.
  CHECK(mentions(checkOf("maxui %n, %c4", "slt", "n=9"), "try --arg n=-"));
}

TEST_CASE("run takes the only public function") {
  std::string helper = "func.func private @g() { return }\n";
  auto constant = [](const char* name) {
    return fmt::format("func.func @{}() -> i32 {{ %c = arith.constant 7 : i32\n return %c : i32 }}",
                       name);
  };
  CHECK(runCommand({"run", "-"}, helper + constant("f")).out == "7\n");
  CHECK(mentions(runCommand({"run", "-"}, helper + constant("f") + constant("h")).err,
                 "pick a function with -f: g, f, h"));
}

TEST_CASE("--arg fixes the inputs of --check and --cache, and has to name an argument") {
  CommandResult counted =
      runCommand({"opt", "-", "--cache", "64,1,16", "--cache", "1K,4,16", "--arg", "n=4", "--arg",
                  "A=iota:4x4", "--arg", "B=zeros:4x4"},
                 kDoubling);
  CHECK(counted.err == "cache at the start: 32 misses in 32 accesses; 8 in level 2\n");
  CommandResult checked = runCommand(
      {"opt", "-", "-e", "tile %i,%j 8,8 separate", "--check", "--arg", "n=3"}, kDoubling);
  CHECK(mentions(checked.err, "help: the given arguments do not lead there; try --arg n=8"));
  CHECK(checked.err.ends_with("check: 0 functions checked, 1 unchecked\n"));
  CHECK(runCommand({"equiv", "-", "-", "--arg", "size=3"}, kDoubling).status == 2);
}

TEST_CASE("equiv gives one buffer to two arguments only under --arguments-may-alias") {
  auto program = [](std::string_view first, std::string_view second) {
    return fmt::format(
        "func.func @f(%A: memref<i32>, %B: memref<i32>, %x: i32) -> i32 {{\n"
        "{}\n{}\nreturn %a : i32 }}",
        first, second);
  };
  std::string_view load = "%a = memref.load %A[] : memref<i32>";
  std::string_view store = "memref.store %x, %B[] : memref<i32>";
  std::string path = (std::filesystem::temp_directory_path() / "minir-equiv-test.mlir").string();
  writeFile(path, program(load, store));
  CHECK(runCommand({"equiv", path, "-"}, program(store, load)).status == 0);
  CommandResult shared =
      runCommand({"equiv", path, "-", "--arguments-may-alias"}, program(store, load));
  CHECK(mentions(shared.out, "DIFFERENT"));
  std::filesystem::remove(path);
}

TEST_CASE("a call that breaks llvm.noalias traps, and one that only looks like it does not") {
  CHECK(mentions(runCommand({"run", "-", "--arg", "B=%A"}, kDoubling).err,
                 "error: %B overlaps %A in this call of @double, but %B is `llvm.noalias`"));
  auto calling = [](const char* arguments, const char* body) {
    return runCommand({"run", "-"}, fmt::format(R"(
      !half = memref<2xi32, strided<[?], offset: ?>>
      memref.global @g : memref<4xi32> = dense<1>
      func.func @callee(%a: !half {{llvm.noalias}}, %b: !half) {{
        %x = affine.load %a[1] : !half
        {}
        return
      }}
      func.func @main() {{
        %g = memref.get_global @g : memref<4xi32>
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c2 = arith.constant 2 : index
        %even = memref.subview %g[%c0] [2] [%c2] : memref<4xi32> to !half
        %odd = memref.subview %g[%c1] [2] [%c2] : memref<4xi32> to !half
        %middle = memref.subview %g[%c1] [2] [%c1] : memref<4xi32> to !half
        call @callee({}) : (!half, !half) -> ()
        return
      }})",
                                                body, arguments))
        .err;
  };
  const char* store = "affine.store %x, %b[1] : !half";
  CHECK(calling("%even, %odd", store) == "");
  CHECK(calling("%even, %even", "") == "");
  CHECK(calling("%even, %middle", store).starts_with("<stdin>:17:9: error: %a overlaps %b in"));
  CHECK(mentions(calling("%even, %odd", R"(%g = memref.get_global @g : memref<4xi32>
                                           affine.store %x, %g[2] : memref<4xi32>)"),
                 "error: %a overlaps @g in"));
  CHECK(mentions(runCommand({"run", "-"}, R"(
    func.func @f(%a: memref<2xi32, strided<[0]>> {llvm.noalias}, %x: i32) {
      affine.store %x, %a[1] : memref<2xi32, strided<[0]>>
      return
    })")
                     .err,
                 "error: %a overlaps itself in"));
}

TEST_CASE(
    "a data layout with another width of index is refused by all that would compute with it") {
  auto laidOut = [](const char* prefix, const char* entries) {
    return fmt::format(R"({}
      module attributes {{dlti.dl_spec = #dlti.dl_spec<{}>}} {{
        func.func @main() -> index {{
          %x = arith.constant 65536 : index
          %y = arith.muli %x, %x : index
          return %y : index
        }}
      }})",
                       prefix, entries);
  };
  for (const std::string& program :
       {laidOut("", "index = 32 : i64"), laidOut("", "i1 = dense<8> : vector<2xi64>, index = 32"),
        laidOut("", "#dlti.dl_entry<index, 32>"),
        laidOut("#e = #dlti.dl_entry<index, 32>", "#e")}) {
    CAPTURE(program);
    CHECK(runCommand({"opt", "-"}, program).status == 0);
    for (const std::vector<std::string>& command :
         std::vector<std::vector<std::string>>{{"run", "-"},
                                               {"opt", "-", "--canonicalize"},
                                               {"show", "loops", "-"},
                                               {"equiv", "-", "-"}}) {
      CommandResult result = runCommand(command, program);
      CHECK(result.status != 0);
      CHECK(mentions(result.err, "the data layout `dlti.dl_spec` gives `index` 32 bits"));
    }
  }
  CHECK(runCommand({"run", "-"}, laidOut("", "index = 64 : i64")).out == "4294967296\n");
}

}  // namespace
}  // namespace minir
