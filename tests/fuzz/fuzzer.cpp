// libFuzzer's way in. scripts/fuzz.sh runs it:
//
//   fuzzer --list                      the targets' names
//   fuzzer --target=NAME CORPUS ...    adds its seeds to that folder, and fuzzes
//   fuzzer --target=NAME FILE          reads one input again
#include <fmt/core.h>

#include <random>

#include "engine/core/atomic_file.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "tests/fuzz/targets.h"

namespace spindrift::test {
namespace {

constexpr std::string_view kExtremes =
    "0 -1 1 2 3 0.5 255 65536 2147483647 -2147483649 4294967296 9223372036854775807 1e9 1e18 "
    "1e39 1e308 -1e308 1e-320 nan inf null true [] {} \"\" \"a\"";

const FuzzTarget* chosen = nullptr;

std::vector<std::string_view> wordsOf(std::string_view text) {
  constexpr std::string_view kBetween = " \t\r\n,;:[]{}()=";
  std::vector<std::string_view> words;
  for (size_t at = text.find_first_not_of(kBetween); at != std::string_view::npos;) {
    words.push_back(text.substr(at, text.find_first_of(kBetween, at) - at));
    at = text.find_first_not_of(kBetween, at + words.back().size());
  }
  return words;
}

/// Changing bytes seldom leaves text that parses, and never spells the largest numbers.
std::string withAWordChanged(std::string_view text, std::minstd_rand& random) {
  const auto anyOf = [&](const auto& all) { return all[random() % all.size()]; };
  const std::vector<std::string_view> words = wordsOf(text);
  const std::vector<std::string_view> others =
      random() % 2 == 0 ? splitWords(kExtremes)
                        : wordsOf(chosen->seeds[random() % chosen->seeds.size()]);
  if (words.empty() || others.empty()) return std::string(text);
  const std::string_view word = anyOf(words);
  return std::string(text).replace(word.data() - text.data(), word.size(), anyOf(others));
}

void start(std::span<char*> arguments) {
  constexpr std::string_view kFlag = "--target=";
  const std::string_view first = arguments.size() > 1 ? arguments[1] : "";
  if (first == "--list") {
    for (const FuzzTarget& target : fuzzTargets()) fmt::print("{}\n", target.name);
    std::exit(0);
  }
  if (!first.starts_with(kFlag)) throw Error("the first argument is --list or --target=NAME");
  chosen = &fuzzTarget(first.substr(kFlag.size()));
  if (arguments.size() < 3 || !std::filesystem::is_directory(arguments[2])) return;
  for (size_t i = 0; i < chosen->seeds.size(); ++i) {
    writeFileAtomically(fmt::format("{}/seed-{}", arguments[2], i), chosen->seeds[i]);
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's.
extern "C" {

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t room);

int LLVMFuzzerInitialize(int* count, char*** arguments) try {
  start({*arguments, static_cast<size_t>(*count)});
  return 0;
} catch (const Error& error) {
  fmt::print(stderr, "{}\n", error.what());
  std::exit(2);
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t room, unsigned seed) {
  std::minstd_rand random(seed);
  if (random() % 2 == 0) return LLVMFuzzerMutate(data, size, room);
  return withAWordChanged({reinterpret_cast<char*>(data), size}, random)
      .copy(reinterpret_cast<char*>(data), room);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) try {
  chosen->read({reinterpret_cast<const char*>(data), size});
  return 0;
} catch (const Error&) {
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)

}  // namespace spindrift::test
