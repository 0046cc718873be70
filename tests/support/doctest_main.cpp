#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <numeric>
#include <string>
#include <string_view>

#include "tests/support/seeds.h"

namespace {

uint64_t programsWanted = 0;
uint64_t firstSeed = 0;
std::string folderToSaveIn;

void readFlag(std::string_view word, std::string_view flag, uint64_t& value) {
  if (word.starts_with(flag)) value = std::stoull(std::string(word.substr(flag.size())));
}

}  // namespace

std::vector<uint64_t> minir::seeds(int quickCount) {
  std::vector<uint64_t> all(programsWanted > 0 ? programsWanted : quickCount);
  std::iota(all.begin(), all.end(), firstSeed);
  return all;
}

const std::string& minir::saveFolder() { return folderToSaveIn; }

int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    readFlag(argv[i], "--programs=", programsWanted);
    readFlag(argv[i], "--first-seed=", firstSeed);
    if (std::string_view word = argv[i]; word.starts_with("--save="))
      folderToSaveIn = word.substr(word.find('=') + 1);
  }
  return doctest::Context(argc, argv).run();
}
