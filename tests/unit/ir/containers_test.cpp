#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "ir/containers/small_vector.h"
#include "ir/containers/span.h"

namespace minir {

TEST_CASE("a small vector behaves like a vector, on either side of its inner capacity") {
  for (int count = 0; count < 6; ++count) {
    SmallVector<std::string, 2> small;
    std::vector<std::string> plain;
    for (int i = 0; i < count; ++i) {
      std::string text(40, static_cast<char>('a' + i));  // Too long to lie inside a string.
      small.insert(small.begin() + i / 2, text);
      plain.insert(plain.begin() + i / 2, text);
    }
    SmallVector<std::string, 2> copy = small;
    SmallVector<std::string, 2> moved = std::move(small);
    CHECK(toVector(copy) == plain);
    CHECK(moved == copy);

    copy.resize(3, "new");
    plain.resize(3, "new");
    copy.erase(copy.begin());
    plain.erase(plain.begin());
    moved = copy;
    CHECK(toVector(moved) == plain);
  }
}

TEST_CASE("a small vector can take one of its own elements while it grows") {
  SmallVector<std::string, 1> texts{std::string(40, 'x')};
  texts.push_back(texts.front());
  CHECK(texts.back() == std::string(40, 'x'));
}

}  // namespace minir
