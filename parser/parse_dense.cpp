// Reads packed constants.
//
//   array<i32: 1, 2>       dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
//   dense<7> : tensor<9xi8>      dense<"0x01020304"> : tensor<2x2xi8>
//   sparse<[[0, 1], [1, 1]], [5, 6]> : tensor<2x2xi8>
//
// The type of a `dense<...>` follows its elements. So they are skipped, the type is read, and then
// they are read again, straight into bytes and against the shape that they must have.

#include <optional>

#include "ir/elements.h"
#include "parser/attr_parser.h"
#include "parser/number_literal.h"

namespace minir {
namespace {

class DenseElementsReader {
 public:
  DenseElementsReader(Lexer& lexer, ShapedType type, int64_t count)
      : lexer_(lexer), type_(type), count_(static_cast<uint64_t>(count)) {
    auto complex = type.elementType().as<ComplexType>();
    partsPerElement_ = complex ? 2 : 1;
    part_ = complex ? complex.elementType() : type.elementType();
    isNumeric_ = part_.isIntegerOrIndex() || part_.isFloat();
    if (!isNumeric_) return;
    checkNumberType(part_, lexer.location());
    partBytes_ = sizeInBytes(part_).value_or(0);
  }

  /// Reads what is between `<` and `>`.
  DenseElementsAttr read() {
    if (lexer_.at("["))
      readDimension(0);
    else if (isNumeric_ && lexer_.at(TokenKind::String))
      readHexadecimal();
    else if (count_ > 0 || !lexer_.at(">"))
      readElement();
    return isNumeric_ ? DenseElementsAttr::fromBytes(type_, bytes_)
                      : DenseElementsAttr::get(type_, strings_);
  }

 private:
  void readDimension(unsigned dim) {
    Location loc = lexer_.location();
    if (lexer_.at("[") != (dim < type_.rank()))
      fail(loc, "the elements of `{}` must be inside {} of brackets", type_,
           counted(type_.rank(), "level"));
    if (!lexer_.accept("[")) return readElement();
    NestingLevel level(depth_, lexer_, "lists of elements");
    int64_t length = 0;
    lexer_.listUntil("]", [&] {
      readDimension(dim + 1);
      ++length;
    });
    if (length != type_.shape()[dim])
      fail(loc, "this list has {}, but dimension {} of `{}` has size {}",
           counted(length, "entry", "entries"), dim, type_, type_.shape()[dim]);
  }

  void readElement() {
    if (!isNumeric_)
      return strings_.push_back(StringAttr::get(type_.context(), lexer_.takeString()));
    if (partsPerElement_ == 1) return appendPart(NumberLiteral(lexer_).bitsAs(part_));
    if (!lexer_.accept("(")) lexer_.failExpected("a complex number, as `(real, imaginary)`");
    appendPart(NumberLiteral(lexer_).bitsAs(part_));
    lexer_.expect(",");
    appendPart(NumberLiteral(lexer_).bitsAs(part_));
    lexer_.expect(")");
  }

  void appendPart(uint64_t bits) {
    for (int64_t byte = 0; byte < partBytes_; ++byte, bits >>= 8) bytes_ += static_cast<char>(bits);
  }

  // The string has all elements or one, each in as few little-endian bytes as hold it.
  void readHexadecimal() {
    Location loc = lexer_.location();
    std::string raw = takeHexadecimalBytes();
    if (part_.bitWidth() == 1 && partsPerElement_ == 1) return unpackBooleans(raw, loc);
    size_t partSize = (part_.bitWidth() + 7) / 8;
    size_t elementSize = partSize * partsPerElement_;
    if (elementSize == 0 || raw.size() % elementSize != 0 ||
        (raw.size() != elementSize && raw.size() / elementSize != count_))
      failSize(raw, loc);
    if (part_.bitWidth() == 8 * partBytes_) return bytes_.swap(raw);
    for (size_t start = 0; start < raw.size(); start += partSize) {
      uint64_t bits = 0;
      for (size_t byte = partSize; byte-- > 0;)
        bits = bits << 8 | static_cast<uint8_t>(raw[start + byte]);
      appendPart(bits & lowBitsMask(part_.bitWidth()));
    }
  }

  // Eight to a byte; a lone 0x00 or 0xFF stands for any number of them.
  void unpackBooleans(std::string_view raw, Location loc) {
    if (raw.size() == 1 && (raw[0] == '\0' || raw[0] == '\xff')) return appendPart(raw[0] & 1);
    if (raw.size() != (count_ + 7) / 8) failSize(raw, loc);
    for (size_t index = 0; index < count_; ++index) appendPart(raw[index / 8] >> (index % 8) & 1);
  }

  std::string takeHexadecimalBytes() {
    Token string = lexer_.take();
    if (!string.text.starts_with("\"0x"))
      fail(lexer_.locationOf(string.begin()), "a string of numbers must begin with `0x`");
    std::string_view digits = string.text.substr(3, string.text.size() - 4);
    if (size_t good = countHexDigits(digits) / 2 * 2; good < digits.size())
      fail(lexer_.locationOf(digits.data() + good), "expected two hexadecimal digits");
    return bytesOfHexDigits(digits);
  }

  [[noreturn]] void failSize(std::string_view raw, Location loc) const {
    fail(loc, "this string has {}, which is neither one element of `{}` nor all of them",
         counted(static_cast<int64_t>(raw.size()), "byte"), type_);
  }

  Lexer& lexer_;
  ShapedType type_;
  uint64_t count_;
  Type part_;  // An element, or one half of a complex one.
  size_t partsPerElement_ = 1;
  int64_t partBytes_ = 0;
  bool isNumeric_ = false;
  unsigned depth_ = 0;
  std::string bytes_;
  std::vector<Attr> strings_;
};

/// Reads the subscripts of a `sparse<...>`: a list of rows; for one dimension, a list of numbers;
/// or one number, for a single row of equal ones.
DenseElementsAttr readSparseIndices(Lexer& lexer, ShapedType type) {
  std::vector<Attr> subscripts;
  Type i64 = type.context().i64Type();
  auto add = [&](int64_t subscript, Location loc) {
    auto dim = static_cast<unsigned>(subscripts.size() % type.rank());
    if (subscript < 0 || subscript >= type.shape()[dim])
      fail(loc, "the subscript {} is outside dimension {} of `{}`", subscript, dim, type);
    subscripts.push_back(IntegerAttr::get(i64, subscript));
  };
  auto readSubscript = [&] {
    Location loc = lexer.location();
    add(lexer.takeInteger(), loc);
  };
  Location start = lexer.location();
  if (type.rank() == 0 && !lexer.at(">"))
    fail(start, "`{}` has no dimensions to give positions in; write `dense<...>`", type);
  bool isFlat = false;
  if (lexer.accept("[")) {
    isFlat = type.rank() == 1 && !lexer.at("[");
    lexer.listUntil("]", [&] {
      if (isFlat) return readSubscript();
      Location row = lexer.location();
      size_t before = subscripts.size();
      lexer.expect("[");
      lexer.listUntil("]", readSubscript);
      if (subscripts.size() - before != type.rank())
        fail(row, "a position in `{}` needs {}", type, counted(type.rank(), "subscript"));
    });
  } else if (!lexer.at(">")) {
    int64_t subscript = lexer.takeInteger();
    for (unsigned dim = 0; dim < type.rank(); ++dim) add(subscript, start);
  }
  std::vector<int64_t> shape{subscripts.empty() ? 0 : std::ssize(subscripts) / type.rank()};
  if (!isFlat) shape.push_back(type.rank());
  return DenseElementsAttr::get(TensorType::get(shape, i64), subscripts);
}

SparseElementsAttr readSparseElements(Lexer& lexer, ShapedType type) {
  bool isEmpty = lexer.at(">");
  DenseElementsAttr indices = readSparseIndices(lexer, type);
  if (!isEmpty) lexer.expect(",");
  int64_t count = indices.type().shape()[0];
  ShapedType list = TensorType::get({count}, type.elementType());
  return SparseElementsAttr::get(type, indices, DenseElementsReader(lexer, list, count).read());
}

}  // namespace

Attr AttrParser::parseElements(Type type) {
  std::string_view keyword = lexer_.take().text;
  lexer_.expect("<");
  const char* elements = lexer_.consumedEnd();
  while (!lexer_.at(">") && !lexer_.at(":") && !lexer_.at(TokenKind::End)) lexer_.take();
  lexer_.expect(">");
  if (!type) lexer_.expect(":");
  Location typeLoc = type ? lexer_.locationOf(elements) : lexer_.location();
  if (!type) type = parseType();
  const char* end = lexer_.consumedEnd();

  auto shaped = type.as<ShapedType>();
  if (!shaped || !shaped.hasStaticShape())
    fail(typeLoc, "`{}` needs a tensor or vector type with a static shape, not `{}`", keyword,
         type);
  std::optional<int64_t> count = shaped.numElements();
  if (!count) fail(typeLoc, "the number of elements of `{}` does not fit in 64 bits", type);
  lexer_.restartAt(elements);
  Attr attr = keyword == "sparse" ? Attr(readSparseElements(lexer_, shaped))
                                  : DenseElementsReader(lexer_, shaped, *count).read();
  lexer_.expect(">");
  lexer_.restartAt(end);
  return attr;
}

Attr AttrParser::parseDenseArray() {
  lexer_.expect("<");
  Location loc = lexer_.location();
  Type element = parseType();
  if (!element.is<IntegerType>() && !element.isFloat())
    fail(loc, "an `array` holds integers or floats, not `{}`", element);
  checkNumberType(element, loc);
  bool isBoolean = element.bitWidth() == 1;
  if (!isBoolean && element.bitWidth() % 8 != 0)
    fail(loc, "the elements of an `array` are `i1` or a whole number of bytes, unlike `{}`",
         element);

  std::vector<int64_t> values;
  for (bool more = lexer_.accept(":"); more; more = lexer_.accept(",")) {
    if (isBoolean && !lexer_.at(TokenKind::Keyword)) lexer_.failExpected("`true` or `false`");
    auto bits = static_cast<int64_t>(NumberLiteral(lexer_).bitsAs(element));
    values.push_back(element.isFloat() ? bits : IntegerAttr::get(element, bits).value());
  }
  lexer_.expect(">");
  return DenseArrayAttr::get(element, values);
}

}  // namespace minir
