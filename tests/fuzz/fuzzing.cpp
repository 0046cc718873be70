// libFuzzer's entry points. Changing random bytes seldom leaves a program that verifies, so most
// mutations here work on whole words and lines.
#include "tests/fuzz/fuzzing.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "tests/support/random.h"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t maxSize);

namespace minir {
namespace {

using Piece = std::string_view;

Piece pieceAround(std::string_view text, Random& random, std::string_view separators) {
  size_t at = random.between(0, static_cast<int>(text.size()) - 1);
  size_t start = at == 0 ? 0 : text.find_last_of(separators, at - 1) + 1;
  return text.substr(start, text.find_first_of(separators, at) - start);
}

Piece anyWord(std::string_view text, Random& random) {
  return pieceAround(text, random, " \n,:()[]{}<>=\"");
}

std::string awkwardNumber(Random& random) {
  return random.pick({"0", "0", "1", "1", "2", "2", "3", "4", "7", "64", "-1", "-5", "2147483648",
                      "4611686018427387904", "9223372036854775807", "-9223372036854775807"});
}

/// An awkward number for a number, an op or a scalar type for another, or else a word of the text
/// that starts as `word` does.
std::string wordLike(Piece word, std::string_view text, Random& random) {
  if (!word.empty() && word[0] >= '0' && word[0] <= '9') {
    Piece restOfShape = word.substr(std::min(word.find('x'), word.size()));
    return (!restOfShape.empty() && random.chance(20) ? "?" : awkwardNumber(random))
        .append(restOfShape);
  }
  std::vector<Piece> scalars{"i1", "i8", "i32", "i64", "i0", "i128", "index", "f16", "f32", "f64"};
  if (contains(scalars, word)) return std::string(random.pick(scalars));
  if (const OpRegistry& ops = testRegistry().ops; ops.find(word)) {
    for (int tries = 0; tries < 50; ++tries) {
      Piece other = ops.kinds()[random.between(0, static_cast<int>(ops.kinds().size()) - 1)].name;
      if (other.starts_with(word.substr(0, 3))) return std::string(other);
    }
  }
  for (int tries = 0; tries < 50; ++tries)
    if (Piece other = anyWord(text, random); other != word && other.starts_with(word.substr(0, 1)))
      return std::string(other);
  return "";
}

std::string anyPass(Random& random) {
  const Pass pass = random.pick(testRegistry().passes);
  std::string options;
  for (const Option& option : pass.options) {
    if (random.chance(60)) continue;
    std::string value = awkwardNumber(random);
    if (option.type == OptionType::Flag) value = random.pick({"true", "true", "false"});
    if (option.type == OptionType::Choice) value = random.pick(option.choices);
    if (option.type == OptionType::IntegerList) value += "," + awkwardNumber(random);
    options += fmt::format("{}={} ", option.name, value);
  }
  return fmt::format("--{}='{}'", pass.name, options);
}

/// Follows one form of the step's usage line, such as `%i first|last [COUNT]`, with names from the
/// text.
std::string anyStep(std::string_view text, Random& random) {
  Step step = random.pick(testRegistry().steps);
  auto anyName = [&] {
    size_t loop = text.find("for %", random.between(0, static_cast<int>(text.size())));
    if (loop == std::string::npos || random.chance(20)) return wordLike("%", text, random);
    return std::string(text.substr(loop + 4, text.find(' ', loop + 4) - loop - 4));
  };
  constexpr Piece kOr = ", or ";
  Piece usage = step.usage;
  if (size_t end = usage.find(kOr); end != Piece::npos)
    usage = random.chance(50) ? usage.substr(0, end) : usage.substr(end + kOr.size());
  std::string words(step.name);
  for (Piece part : split(usage, " ")) {
    if (part.starts_with('[') && random.chance(50)) continue;
    Piece choice = random.pick(split(part, "[|]"));
    int count = choice.find(',') == Piece::npos ? 1 : random.pick({1, 2, 2, 3});
    for (int index = 0; index < count; ++index) {
      words += index == 0 ? ' ' : ',';
      if (choice[0] == '%')
        words += anyName();
      else if (choice[0] >= 'a')
        words += choice;
      else
        words += awkwardNumber(random);
    }
  }
  return words;
}

/// The first line is a command line.
std::string withOtherArguments(std::string_view text, Random& random) {
  std::string result(text);
  Piece line = text.substr(0, text.find('\n'));
  if (random.chance(35)) {
    Piece word = anyWord(line, random);
    return result.replace(word.data() - text.data(), word.size(), wordLike(word, text, random));
  }
  if (random.chance(40)) result.replace(0, line.size(), line = "// ARGS: opt");
  bool isPass = random.chance(50);
  std::string more = isPass ? anyPass(random) : anyStep(text, random);
  if (line.find("--script") != Piece::npos && random.chance(70))
    return result.insert(line.size(), fmt::format("\n{}{}", kFileLine, more));
  if (!isPass) more = fmt::format("-e '{}'", more);
  return result.insert(line.size(), (random.chance(20) ? " --force " : " ") + more);
}

std::string mutated(std::string_view text, Random& random) {
  if (text.starts_with(kArgumentsLine) && random.chance(70))
    return withOtherArguments(text, random);
  std::string result(text);
  Piece line = pieceAround(text, random, "\n");
  size_t lineStart = line.data() - text.data();
  Piece word = anyWord(text, random);
  switch (random.between(0, 7)) {
    case 0: return result.erase(lineStart, line.size());
    case 1: return result.insert(lineStart, std::string(pieceAround(text, random, "\n")) + '\n');
    case 2: {  // Everywhere, as a type has to be.
      std::string replacement = wordLike(word, text, random);
      for (size_t at = 0; word.size() > 2 && (at = result.find(word, at)) != std::string::npos;
           at += replacement.size())
        result.replace(at, word.size(), replacement);
      return result;
    }
    default:
      return result.replace(word.data() - text.data(), word.size(), wordLike(word, text, random));
  }
}

}  // namespace

void reportFault(std::string_view what, std::string_view details) {
  fmt::print(stderr, "FAULT: {}\n{}\n", what, details);
  std::abort();
}

CommandResult runWithinLimits(std::vector<std::string> words, std::string_view program) {
  if (words[0] == "opt" || words[0] == "show" || words[0] == "emit")
    words.emplace_back("--max-new-ops=3000");
  if (words[0] == "opt" || words[0] == "run")
    append(words, std::vector<std::string>{"--max-steps=20000", "--max-heap=1000000"});
  CommandResult result = runCommand(words, program);
  if (contains(words, "--force") && result.err.find("DIFFERENT") != std::string::npos)
    return result;
  // A message quotes the source, into which libFuzzer copies the strings that it sees compared.
  constexpr std::string_view kInvalidOutput = "error: after `";
  if (result.err.find(kInvalidOutput) != std::string::npos &&
      program.find(kInvalidOutput) == std::string::npos)
    reportFault(joined(words, " "), result.err);
  return result;
}

}  // namespace minir

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  minir::fuzzOne({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize,
                                          unsigned seed) {
  minir::Random random(seed);
  if (size == 0 || random.chance(20)) return LLVMFuzzerMutate(data, size, maxSize);
  std::string text = minir::mutated({reinterpret_cast<const char*>(data), size}, random);
  size = std::min(text.size(), maxSize);
  std::copy_n(text.begin(), size, data);
  return size;
}
// NOLINTEND(readability-identifier-naming)
