#include "ir/arena.h"

#include <doctest/doctest.h>

#include <new>

#include "ir/chunks.h"
#include "ir/diagnostic.h"

namespace minir {

TEST_CASE("near pointers lead back and forth between arenas, and to nothing") {
  struct Link {
    Near<Link> unused;
    Near<Link> other;
  };
  Chunks chunks;
  Arena one(chunks), two(chunks);
  Link* first = new (one.allocate(sizeof(Link))) Link;
  Link* second = new (two.allocate(sizeof(Link))) Link;
  CHECK(!first->other);
  first->other = second;
  second->other = first;
  second->unused = second->other;
  CHECK(&*first->other == second);
  CHECK(&*second->unused == first);
  first->other = nullptr;
  CHECK(static_cast<Link*>(first->other) == nullptr);
}

TEST_CASE("chunks that a near pointer could not span are an error") {
  Chunks chunks;
  auto takeTooMany = [&] {
    // Their pages are never touched.
    for (int count = 0; count < 17; ++count) chunks.take(size_t{1} << 30);
  };
  CHECK_THROWS_AS(takeTooMany(), Error);
}

}  // namespace minir
